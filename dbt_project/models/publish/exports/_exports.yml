models:
  - name: export_changes
    description: One row per study and accepted change since the last publication. Any other stops the build.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: change, description: "What changed, and by how much."}

  - name: export_facts
    description: "One row per study: the figures of its inputs that the next build is held against."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}
      - {name: customers, description: "{{ doc('churnmart', 'customers') }}"}
      - {name: active_customers, description: Customers at risk at the latest cutoff.}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: model, description: "usable, useless or none."}
      - {name: definition_id, description: A digest of the settings that the counts depend on.}
      - {name: saved_as_of, description: The setting as_of.}
      - {name: is_accepted, description: Whether the var accept_changes covers the study.}
      - {name: days_past_end, description: "{{ doc('churnmart', 'days_past_end') }}"}
      - {name: cliff, description: "The day from which most customers are missing from a log, and their share."}
      - {name: accepted_days_past_end, description: "days_past_end when as_of was set, or changes were last accepted."}
      - {name: fields, description: "Each column that is read, with its filled rows."}

  - name: study_changes
    description: One row per study and sign of a broken export in its customers, dates or model; null where there is none.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: change, description: "What changed, and by how much."}
