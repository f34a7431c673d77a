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
      - {name: uplift_fold, description: The uplift fit that never saw the customer.}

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
      - {name: uplift, description: "How much the offer lowers the chance of churn; null without an experiment. Unless the study ranks_by_uplift, it is the average share of the risk."}

  - name: offers
    description: "One row per study: what its offer costs, how well it works, and whether it is known whom it works for."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: offer_success_rate, description: "The share of would-be churners that the offer keeps: as measured, or else as set."}
      - {name: offer_cost, description: What one contact costs.}
      - {name: is_measured, description: Whether a campaign has measured the offer.}
      - {name: effect, description: The control group's churn rate less that of the treated.}
      - {name: effect_margin, description: Half the width of the effect's 95% interval.}
      - {name: over_random, description: By how many standard errors uplift beats calling at random.}
      - {name: over_risk, description: By how many standard errors uplift beats calling by risk.}
      - {name: ranks_by_uplift, description: Whether held-out customers showed that uplift ranks better than risk.}

  - name: uplift_ranks
    description: One row per customer that uplift learned from, with their places by held-out uplift and by risk.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: is_control, description: Whether the customer was assigned no offer.}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: weight, description: How much the row counts in training.}
      - {name: row_order, description: A reproducible random order.}
      - {name: uplift, description: "How much the offer lowers the chance of churn; null without an experiment. Unless the study ranks_by_uplift, it is the average share of the risk."}
      - {name: risk, description: The chance of churn before the offer.}
      - {name: uplift_place, description: "The place by uplift within the arm, from 0 to 1."}
      - {name: risk_place, description: "The place by risk within the arm, from 0 to 1."}
