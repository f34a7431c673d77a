models:
  - name: input_files
    description: One row per study and input. Building this model reads the files that are new or have changed.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: input, description: "customers, events or subscriptions; or else a table that Spark built."}
      - {name: files, description: The Parquet files that hold the input.}
      - {name: columns, description: Its columns.}
      - {name: issues, description: "The rows that were left out, by reason."}

  - name: study_settings
    description: One row per study, with every setting resolved.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: settings, description: "Every setting of the study, defaults included, as JSON."}
      - {name: churn_definition, description: "{{ doc('churnmart', 'churn_definition') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}

  - name: stored_campaigns
    description: One row per drawn campaign and customer, read from state/, with the outcome that was last published.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: arm, description: "The offer that was assigned, or the control group. A drawn campaign has `offer` and `control`."}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: drawn_at, description: "When the campaign was drawn, in UTC; null for a past experiment."}
      - {name: was_labelled, description: Whether the customer was labelled as staying at the draw.}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: offer_cost, description: What one contact costs.}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: is_closed, description: Whether the campaign's window has closed.}
      - {name: is_final, description: Whether later exports may no longer change the outcome.}
