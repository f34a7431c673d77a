models:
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
