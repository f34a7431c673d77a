models:
  - name: rows_to_score
    description: One row per customer at the latest cutoff, with the champion's fit that never saw their outcome.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: lowest, description: The least chance of churn that the contract leaves.}
      - {name: highest, description: The greatest.}

  - name: scores
    description: One row per study and scored customer, from the champion's stored fits.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: baseline, description: The model's log-odds for an average customer.}
      - {name: remainder, description: "The log-odds of the score, less the baseline and the listed contributions."}
      - {name: reasons, description: "The features that raise the risk most, for the explained customers."}
