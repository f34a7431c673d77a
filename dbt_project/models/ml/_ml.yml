models:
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

  - name: published
    description: One row per table of churn.duckdb. Building this model publishes them.
    columns:
      - {name: table_name, description: The table of churn.duckdb.}

  - name: scores
    description: One row per study and scored customer, from the champion's stored fits.
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: fold, description: "The fold that was held out. 0 is the test, and -1 the refit on all labelled rows."}
      - {name: churn_probability, description: The chance of churn.}
      - {name: baseline, description: The model's log-odds for an average customer.}
      - {name: remainder, description: "The log-odds of the score, less the baseline and the listed contributions."}
      - {name: reasons, description: "The features that raise the risk most, for the explained customers."}

  - name: scoring_models
    description: "One row per study with a model: what `churnmart.load`, `predict` and `serve` read."
    columns:
      - {name: study, description: The study.}
      - {name: format_version, description: The version of the stored format.}
      - {name: model, description: The candidate model.}
      - {name: model_id, description: "A digest of the rows, settings and code that the model was trained with."}
      - {name: threshold, description: The probability from which churn is predicted; null where the model is no better than chance.}
      - {name: reasons, description: How many reasons an answer has.}
      - {name: id_names, description: The id's headers in the study's files.}
      - {name: recipe, description: "The study's cleaning SQL, as JSON; null where scores are looked up by id."}
      - {name: problem, description: "Why new rows cannot be scored, if so."}
      - {name: stored_model, description: "The champion's refit, in the skops format and Base64."}
      - {name: min_value_at_risk, description: The value at risk from which a new row is predicted to churn; null where the threshold alone decides.}
      - {name: typical_value, description: The value that stands in for an unknown one.}

  - name: stored_scores
    description: One row per stored scoring and customer, read from state/.
    columns:
      - {name: study, description: The study.}
      - {name: scoring_id, description: A digest of the scoring's model and scores.}
      - {name: scored_at, description: "When the scoring was first made, in UTC."}
      - {name: data_origin, description: "The files or the model that the rows come from, or `simulated`."}
      - {name: model, description: The candidate model.}
      - {name: model_id, description: "A digest of the rows, settings and code that the model was trained with."}
      - {name: label_period_days, description: "The days that a label, and so a probability, covers; null where unknown."}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: The label at the time; null where it was not known.}
      - {name: churn_probability, description: The chance of churn.}
      - {name: predicted_churn, description: "Whether to call: the offer pays or, without one, the threshold is reached, within max_contacts. Null where the model is no better than chance."}
      - {name: risk_rank, description: "Rank by probability among the active customers, 1 first."}

  - name: stored_facts
    description: One row per study of the last publication, read from state/.
    columns:
      - {name: study, description: The study.}
      - {name: data_origin, description: "The files or the model that the rows come from, or `simulated`."}
      - {name: customers, description: "Rows: customers, or pairs of customer and cutoff in a dated study."}
      - {name: active_customers, description: Customers at risk at the latest cutoff.}
      - {name: labelled_rows, description: Rows whose outcome is known.}
      - {name: churned_rows, description: Labelled rows that churned.}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: model, description: "usable, useless, none, or unjudged from format version 1."}
      - {name: definition_id, description: A digest of the settings that the counts depend on.}
      - {name: saved_as_of, description: The setting as_of.}
      - {name: cliff, description: "The day from which most customers are missing from a log, and their share."}
      - {name: accepted_days_past_end, description: "days_past_end when as_of was set, or changes were last accepted."}
      - {name: fields, description: "Each column that is read, with its filled rows."}
