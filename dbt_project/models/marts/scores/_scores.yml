models:
  - name: call_list
    description: One row per active customer with a score, the most money at risk first. Kept columns follow the id.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: call_rank, description: "Rank by value at risk or else by probability, or by uplift times value where the study ranks_by_uplift."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: predicted_churn, description: "{{ doc('churnmart', 'predicted_churn') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: value_at_risk, description: "The probability times the customer's value, for an active customer."}
      - {name: expected_gain, description: "What the offer is expected to save, less its cost."}
      - {name: churn_period, description: "The period that the probability refers to, or `unknown`."}
      - {name: reason_1, description: "What raises the risk most, in words."}
      - {name: reason_2, description: "The second reason, if another raises it."}
      - {name: reason_3, description: The third.}
      - {name: is_value_typical, description: "{{ doc('churnmart', 'is_value_typical') }}"}
      - {name: next_renewal_on, description: "{{ doc('churnmart', 'next_renewal_on') }}"}
      - {name: has_given_notice, description: "{{ doc('churnmart', 'has_given_notice') }}"}
      - {name: leaves_on, description: "{{ doc('churnmart', 'leaves_on') }}"}
      - {name: value_period, description: "The period that the money refers to, or `unknown`."}
      - {name: uplift, description: "How much the offer lowers the chance of churn; null without an experiment. Unless the study ranks_by_uplift, it is the average share of the risk."}
      - {name: in_campaign, description: "The running campaign that has the customer, in either arm. Do not call them from this list."}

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
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: status, description: "active, churned, or lapsed for one who is not at risk at the cutoff and has no score."}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: predicted_churn, description: "{{ doc('churnmart', 'predicted_churn') }}"}
      - {name: risk_rank, description: "{{ doc('churnmart', 'risk_rank') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: value_at_risk, description: "The probability times the customer's value, for an active customer."}
      - {name: expected_gain, description: "What the offer is expected to save, less its cost."}
      - {name: fold, description: "The champion's fit that gave the score. 0 is the test, and -1 the refit on all labelled rows."}
      - {name: call_rank, description: The place in call_list.}
      - {name: is_value_typical, description: "{{ doc('churnmart', 'is_value_typical') }}"}
      - {name: next_renewal_on, description: "{{ doc('churnmart', 'next_renewal_on') }}"}
      - {name: has_given_notice, description: "{{ doc('churnmart', 'has_given_notice') }}"}
      - {name: leaves_on, description: "{{ doc('churnmart', 'leaves_on') }}"}
      - {name: uplift, description: "How much the offer lowers the chance of churn; null without an experiment. Unless the study ranks_by_uplift, it is the average share of the risk."}

  - name: feature_drift
    description: "One row per study and feature: today's customers against the rows that the model learned from."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: psi, description: "The population stability index over the feature's segments, against the last cutoff that the model learned from."}
      - {name: status, description: "stable within chance or below 0.1, moved below 0.25, else drifted, net of earlier_psi. unknown where a dated study has no earlier step."}
      - {name: training_rows, description: Labelled rows when the model was trained.}
      - {name: current_rows, description: "Today's rows: those without an outcome, or else all."}
      - {name: chance_psi, description: "The index that chance reaches one time in a thousand, with so many rows."}
      - {name: earlier_psi, description: The index over an earlier step of time as long as this one; null in a customer table.}

  - name: score_history
    description: "One row per scoring and customer: what each scoring said, and which model said it."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: scoring_id, description: "{{ doc('churnmart', 'scoring_id') }}"}
      - {name: scored_at, description: "{{ doc('churnmart', 'scored_at') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: label_period_days, description: "{{ doc('churnmart', 'label_period_days') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: The label at the time; null where it was not known.}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: predicted_churn, description: "{{ doc('churnmart', 'predicted_churn') }}"}
      - {name: risk_rank, description: "{{ doc('churnmart', 'risk_rank') }}"}

  - name: score_outcomes
    description: "One row per past scoring whose outcomes have arrived: how its scores fared."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: scoring_id, description: "{{ doc('churnmart', 'scoring_id') }}"}
      - {name: scored_at, description: "{{ doc('churnmart', 'scored_at') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: customers, description: Scored customers whose outcome has arrived.}
      - {name: churners, description: Those who churned.}
      - {name: churn_rate, description: Their share.}
      - {name: mean_probability, description: "{{ doc('churnmart', 'mean_probability') }}"}
      - {name: roc_auc, description: The ROC AUC of the old scores.}
      - {name: brier_score, description: Their mean squared error.}
      - {name: precision, description: The share of those predicted to churn who did.}
      - {name: recall, description: The share of the churners who were predicted.}

  - name: score_reasons
    description: >-
      One row per explained customer and reason. Baseline, contributions and remainder add up to the
      log-odds of the score.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: rank, description: "1 for the reason that raises the risk most."}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: value, description: The customer's value of the feature.}
      - {name: contribution, description: What it adds to the log-odds.}
      - {name: baseline, description: The model's log-odds for an average customer.}
      - {name: remainder, description: "The log-odds of the score, less the baseline and the listed contributions."}
      - {name: reason, description: "The value in words, beside the other customers."}
      - {name: direction, description: "`raises the risk` or `lowers the risk`."}

  - name: studies
    description: "One row per study: its definition, size, churn rate and champion."
    data_tests:
      - churnmart.unique_key:
          name: studies_key
          arguments:
            columns: [study]
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: churn_definition, description: "{{ doc('churnmart', 'churn_definition') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}
      - {name: customers, description: "Different customers, with or without a known outcome."}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: as_of, description: The latest cutoff; null for a plain customer table.}
      - {name: label_period_days, description: "{{ doc('churnmart', 'label_period_days') }}"}
      - {name: gap_days, description: Days from the cutoff to the start of that period.}
      - {name: churn_period, description: "The period that the rates and chances cover, or `unknown`."}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}
      - {name: champion, description: The model that gives the published scores; null where there is none.}
      - {name: threshold, description: "The probability from which churn is predicted. Under the rule profit, that of a customer of typical value."}
      - {name: threshold_rule, description: "What set the threshold: setting, profit, f1, budget or majority."}
      - {name: test_roc_auc, description: "{{ doc('churnmart', 'test_roc_auc') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: value_days, description: The days that a customer_value covers; null where unknown.}
      - {name: margin, description: The share of revenue that a customer_value counts; null without values.}
      - {name: offer_cost, description: What one contact costs.}
      - {name: offer_success_rate, description: "The share of would-be churners that the offer keeps: as measured, or else as set."}
      - {name: ranks_by_uplift, description: Whether held-out customers showed that uplift ranks better than risk.}
      - {name: has_ids, description: Whether the customers have ids of their own.}

  - name: feature_importance
    description: "One row per study and feature: what it says about churn by itself, and its weight in the champion."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: mutual_information, description: "Mutual information with churn, in nats. Numbers count by their bins."}
      - {name: adjusted_mutual_information, description: "The same, less what a column with these group sizes gets by chance."}
      - {name: correlation, description: Pearson correlation with churn; null for a category.}
      - {name: model_importance, description: The feature's share of how far the champion moves the log-odds.}
      - {name: label, description: "What it is called, in plain words."}
      - {name: topic, description: Features of one topic say nearly the same.}
