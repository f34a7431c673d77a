models:
  - name: fit_predictions
    description: One row per churn fit and row that it was judged on, training rows included.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}

  - name: fit_metrics
    description: "One row per fit, split and metric that needs no threshold."
    columns:
      - {name: task, description: "{{ doc('churnmart', 'task') }}"}
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: metric, description: The metric's name.}
      - {name: value, description: The metric's value.}

  - name: fit_coefficients
    description: "One row per logistic fit and term."
    columns:
      - {name: task, description: "{{ doc('churnmart', 'task') }}"}
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: term, description: The term in words.}
      - {name: feature, description: The term's feature.}
      - {name: category, description: "Its category, or (missing); null for a number."}
      - {name: other_feature, description: The second feature of a product.}
      - {name: other_category, description: The second feature's category.}
      - {name: coefficient, description: "In log-odds, for one of the feature's own units."}

  - name: fit_importances
    description: "One row per task, study and feature: its weight in the champion's refit."
    columns:
      - {name: task, description: "{{ doc('churnmart', 'task') }}"}
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: feature, description: The feature.}
      - {name: model_importance, description: Its share of how far the model moves the predictions.}
      - {name: twin, description: An earlier feature that ranks customers nearly alike.}

  - name: fit_profiles
    description: "One row per task, study, feature and segment: how the rows that the models learned from were spread."
    columns:
      - {name: task, description: "{{ doc('churnmart', 'task') }}"}
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: feature, description: The feature.}
      - {name: segment, description: "A category, or a range of numbers."}
      - {name: lowest, description: The least number in the range.}
      - {name: labelled_rows, description: The labelled rows in the segment.}
      - {name: last_rows, description: Those at the last labelled cutoff.}
      - {name: earlier_rows, description: Those at a cutoff as long before that one as the scored one was after it.}

  - name: fits
    description: One row per task, study, model and fold, or one that says why a study has no model.
    columns:
      - {name: task, description: "{{ doc('churnmart', 'task') }}"}
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: classifier, description: The candidate's entry in the registry of classifiers.}
      - {name: is_champion, description: "{{ doc('churnmart', 'is_champion') }}"}
      - {name: is_stale, description: Whether the stored model was kept although data or settings have changed.}
      - {name: fit_seconds, description: Seconds spent fitting.}
      - {name: problem, description: Why the study has no model.}
      - {name: duplicate_share, description: The share of the labelled rows that repeat another in every feature.}
      - {name: roles, description: "The features that the fit uses, as JSON."}
      - {name: stored_model, description: "The champion's fit, as data in a skops archive."}
