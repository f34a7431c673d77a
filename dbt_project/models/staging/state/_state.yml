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
