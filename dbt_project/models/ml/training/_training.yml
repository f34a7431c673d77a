models:
  - name: fit_predictions
    description: One row per fit and row that it was judged on, training rows included.
    columns:
      - {name: study, description: The study.}
      - {name: model, description: The candidate model.}
      - {name: fold, description: "The fold that was held out. 0 is the test, and -1 the refit on all labelled rows."}
      - {name: split, description: "train, validation or test."}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: churn_probability, description: The chance of churn.}
      - {name: customer_value, description: The money at stake.}

  - name: fits
    description: One row per study, model and fold, or one that says why a study has no model.
    columns:
      - {name: study, description: The study.}
      - {name: model, description: The candidate model.}
      - {name: classifier, description: The candidate's entry in the registry of classifiers.}
      - {name: fold, description: "The fold that was held out. 0 is the test, and -1 the refit on all labelled rows."}
      - {name: is_champion, description: Whether this model gives the published scores.}
      - {name: model_id, description: "A digest of the rows, settings and code that the model was trained with."}
      - {name: is_stale, description: Whether the stored model was kept although data or settings have changed.}
      - {name: fit_seconds, description: Seconds spent fitting.}
      - {name: problem, description: Why the study has no model.}
      - {name: duplicate_share, description: The share of the labelled rows that repeat another in every feature.}
      - {name: metrics, description: "The metrics that need no threshold, by split."}
      - {name: coefficients, description: A logistic model's terms.}
      - {name: importances, description: The features' weights in the champion's refit.}
      - {name: predictions, description: "The rows that the fit was judged on, with its probabilities."}
      - {name: profile, description: How the labelled rows were spread over each feature's segments.}
      - {name: roles, description: "The features that the fit uses, as JSON."}
      - {name: stored_model, description: "The champion's fit, in the skops format."}
