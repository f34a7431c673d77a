models:
  - name: stored_facts
    description: One row per study of the last publication, read from state/.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}
      - {name: customers, description: "{{ doc('churnmart', 'customers') }}"}
      - {name: active_customers, description: Customers at risk at the latest cutoff.}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: model, description: "usable, useless, none, or unjudged from format version 1."}
      - {name: definition_id, description: A digest of the settings that the counts depend on.}
      - {name: saved_as_of, description: The setting as_of.}
      - {name: cliff, description: "The day from which most customers are missing from a log, and their share."}
      - {name: accepted_days_past_end, description: "days_past_end when as_of was set, or changes were last accepted."}
      - {name: fields, description: "Each column that is read, with its filled rows."}

  - name: stored_scores
    description: One row per stored scoring and customer, read from state/.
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

  - name: stored_forecasts
    description: The rows of forecast_history at the last publication, read from state/.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: customers, description: "Customers so far, lapsed ones too."}
      - {name: active_customers, description: "{{ doc('churnmart', 'active_customers') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: revenue_low, description: "{{ doc('churnmart', 'revenue_low') }}"}
      - {name: revenue_high, description: "{{ doc('churnmart', 'revenue_high') }}"}
      - {name: expected_leavers, description: "{{ doc('churnmart', 'expected_leavers') }}"}
      - {name: leavers_low, description: "{{ doc('churnmart', 'leavers_low') }}"}
      - {name: leavers_high, description: "{{ doc('churnmart', 'leavers_high') }}"}
      - {name: is_extrapolated, description: "{{ doc('churnmart', 'is_extrapolated') }}"}
      - {name: customers_found, description: "The customers that the later export had for that day. With over 5% more or fewer, the forecast is not judged."}
      - {name: revenue, description: "The revenue that came, once it is known."}
      - {name: leavers, description: "The leavers that there were, once that is known."}
