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
