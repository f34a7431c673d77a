models:
  - name: rows_to_score
    description: One row per customer at the latest cutoff, with the champion's fit that never saw their outcome.
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: fold, description: "The fold that was held out. 0 is the test, and -1 the refit on all labelled rows."}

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
