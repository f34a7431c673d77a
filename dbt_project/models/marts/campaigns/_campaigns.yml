models:
  - name: campaign_assignments
    description: One row per campaign and customer. A past experiment is a campaign named after its column.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: arm, description: "The offer that was assigned, or the control group. A drawn campaign has `offer` and `control`."}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: drawn_at, description: "When the campaign was drawn, in UTC; null for a past experiment."}
      - {name: churned, description: "Whether the customer churned in the window; null until it closes, or where they could not be followed."}

  - name: campaign_results
    description: "One row per campaign and offer: what it did to churn, counted by assignment, and what that earned."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: arm, description: "The offer that was assigned, or the control group. A drawn campaign has `offer` and `control`."}
      - {name: status, description: running or closed.}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: closes_on, description: The day after the window's last; null for a customer table.}
      - {name: treated, description: "Customers who were assigned the offer, whether or not they were reached."}
      - {name: control, description: Customers who were assigned none.}
      - {name: treated_churn_rate, description: The share of the treated that churned in the window; null until it closes.}
      - {name: control_churn_rate, description: The share of the control group that did.}
      - {name: effect, description: The control group's churn rate less that of the treated.}
      - {name: effect_low, description: The low end of the effect's 95% interval.}
      - {name: effect_high, description: The high end of the effect's 95% interval.}
      - {name: customers_saved, description: The effect times the customers contacted.}
      - {name: cost, description: What the contacts cost.}
      - {name: profit, description: "The value that the treated kept beyond the control group's, less the cost."}
      - {name: verdict, description: "lowered churn, raised churn or no clear effect; null while it runs, or where too many could not be followed."}
      - {name: treated_not_followed, description: Treated customers whose outcome is unknown.}
      - {name: control_not_followed, description: Control customers whose outcome is unknown.}
      - {name: doubts, description: "What speaks against the result, in words."}

  - name: uplift_curve
    description: "One row per study, ranking and share contacted: the customers that the offer keeps, on held-out rows."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: ranking, description: "uplift, risk or random."}
      - {name: share_contacted, description: "The share of the customers contacted, from the top."}
      - {name: contacted, description: That many customers.}
      - {name: effect, description: The control group's churn rate less that of the treated.}
      - {name: customers_saved, description: The effect times the customers contacted.}
