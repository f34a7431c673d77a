models:
  - name: call_list
    description: One row per active customer with a score, the most money at risk first. Kept columns follow the id.
    columns:
      - {name: study, description: The study.}
      - {name: call_rank, description: "Rank by value at risk, which is also by expected gain, or else by probability."}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: churn_probability, description: The chance of churn.}
      - {name: predicted_churn, description: "Whether to call: the offer pays or, without one, the threshold is reached, within max_contacts. Null where the model is no better than chance."}
      - {name: customer_value, description: The money at stake.}
      - {name: value_at_risk, description: "The probability times the customer's value, for an active customer."}
      - {name: expected_gain, description: "Value at risk times the offer's chance of success, less its cost."}
      - {name: churn_period, description: "The period that the probability and the money refer to, or `unknown`."}
      - {name: reason_1, description: What raises the risk most.}
      - {name: reason_2, description: "The second reason, if another raises it."}
      - {name: reason_3, description: The third.}
      - {name: is_value_typical, description: "Whether the customer's own value is unknown, so that a typical one stands in."}

  - name: customer_scores
    description: >-
      One row per study and customer, at the latest cutoff. No score comes from a model that trained
      on its outcome.
    data_tests:
      - churnmart.unique_key:
          name: customer_scores_key
          arguments:
            columns: [study, customer_id]
      - churnmart.holds:
          name: customer_scores_ranges
          arguments:
            conditions:
              - churn_probability between 0 and 1
              - status != 'lapsed' or churn_probability is null
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: status, description: "active, churned, or lapsed for one who is not at risk at the cutoff and has no score."}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: churn_probability, description: The chance of churn.}
      - {name: predicted_churn, description: "Whether to call: the offer pays or, without one, the threshold is reached, within max_contacts. Null where the model is no better than chance."}
      - {name: risk_rank, description: "Rank by probability among the active customers, 1 first."}
      - {name: customer_value, description: The money at stake.}
      - {name: value_at_risk, description: "The probability times the customer's value, for an active customer."}
      - {name: expected_gain, description: "Value at risk times the offer's chance of success, less its cost."}
      - {name: fold, description: "The champion's fit that gave the score. 0 is the test, and -1 the refit on all labelled rows."}
      - {name: call_rank, description: The place in call_list.}
      - {name: is_value_typical, description: "Whether the customer's own value is unknown, so that a typical one stands in."}

  - name: feature_drift
    description: "One row per study and feature: today's customers against the rows that the model learned from."
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: psi, description: "The population stability index over the feature's segments, against the last cutoff that the model learned from."}
      - {name: status, description: "stable within chance or below 0.1, moved below 0.25, else drifted, net of earlier_psi. unknown where a dated study has no earlier step."}
      - {name: training_rows, description: Labelled rows when the model was trained.}
      - {name: current_rows, description: "Today's rows: those without an outcome, or else all."}
      - {name: chance_psi, description: "The index that chance reaches one time in a thousand, with so many rows."}
      - {name: earlier_psi, description: The index over an earlier step of time as long as this one; null in a customer table.}

  - name: score_history
    description: "One row per scoring and customer: what each scoring said, and which model said it."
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

  - name: score_outcomes
    description: "One row per past scoring whose outcomes have arrived: how its scores fared."
    columns:
      - {name: study, description: The study.}
      - {name: scoring_id, description: A digest of the scoring's model and scores.}
      - {name: scored_at, description: "When the scoring was first made, in UTC."}
      - {name: model, description: The candidate model.}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: customers, description: Scored customers whose outcome has arrived.}
      - {name: churners, description: Those who churned.}
      - {name: churn_rate, description: Their share.}
      - {name: mean_probability, description: The mean predicted chance of churn.}
      - {name: roc_auc, description: The ROC AUC of the old scores.}
      - {name: brier_score, description: Their mean squared error.}
      - {name: precision, description: The share of those predicted to churn who did.}
      - {name: recall, description: The share of the churners who were predicted.}

  - name: score_reasons
    description: >-
      One row per explained customer and reason. Baseline, contributions and remainder add up to the
      log-odds of the score.
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: rank, description: 1 for the reason that raises the risk most.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: value, description: The customer's value of the feature.}
      - {name: contribution, description: What it adds to the log-odds.}
      - {name: baseline, description: The model's log-odds for an average customer.}
      - {name: remainder, description: "The log-odds of the score, less the baseline and the listed contributions."}

  - name: studies
    description: "One row per study: its definition, size, churn rate and champion."
    data_tests:
      - churnmart.unique_key:
          name: studies_key
          arguments:
            columns: [study]
    columns:
      - {name: study, description: The study.}
      - {name: churn_definition, description: What churn means in this study.}
      - {name: data_origin, description: "The files or the model that the rows come from, or `simulated`."}
      - {name: customers, description: "Different customers, with or without a known outcome."}
      - {name: labelled_rows, description: Rows whose outcome is known.}
      - {name: churned_rows, description: Labelled rows that churned.}
      - {name: churn_rate, description: The share of the labelled rows that churned.}
      - {name: as_of, description: The latest cutoff; null for a plain customer table.}
      - {name: label_period_days, description: "The days that a label, and so a probability, covers; null where unknown."}
      - {name: gap_days, description: Days from the cutoff to the start of that period.}
      - {name: champion, description: The model that gives the published scores; null where there is none.}
      - {name: threshold, description: "The probability from which churn is predicted. Under the rule profit, that of a customer of typical value."}
      - {name: threshold_rule, description: "What set the threshold: setting, profit, f1, budget or majority."}
      - {name: test_roc_auc, description: The ROC AUC on the test rows.}
      - {name: model_id, description: "A digest of the rows, settings and code that the model was trained with."}

  - name: feature_importance
    description: "One row per study and feature: what it says about churn by itself, and its weight in the champion."
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: mutual_information, description: "Mutual information with churn, in nats. Numbers count by their bins."}
      - {name: adjusted_mutual_information, description: "The same, less what a column with these group sizes gets by chance."}
      - {name: correlation, description: Pearson correlation with churn; null for a category.}
      - {name: model_importance, description: The feature's share of how far the champion moves the log-odds.}
