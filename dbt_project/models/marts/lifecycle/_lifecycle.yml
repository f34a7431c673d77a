models:
  - name: churn_by_period
    description: >-
      One row per dated study and month: customers gained and lost. A partial month counts what is
      known so far.
    data_tests:
      - churnmart.holds:
          name: churn_by_period_balance
          arguments:
            conditions:
              - customers_start + new + reactivated - churned = customers_end
              - churn_rate between 0 and 1
              - status = 'complete' or churn_rate is null
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: status, description: "{{ doc('churnmart', 'status') }}"}
      - {name: customers_start, description: Customers at the end of the month before.}
      - {name: new, description: Customers active at a month end for the first time.}
      - {name: reactivated, description: Former customers who are back.}
      - {name: churned, description: Customers lost.}
      - {name: customers_end, description: Customers on the month's last day.}
      - {name: churn_rate, description: "Churned over customers_start, for a complete month."}
      - {name: came_and_went, description: "Customers with a spell that began and ended within the month, which no movement shows."}
      - {name: churned_by_failed_payment, description: Those who churned because a payment failed; null where the export does not tell.}
      - {name: churned_by_choice, description: The others who churned.}
      - {name: revenue, description: "A log's net money in the month, guests' included; null without amounts, or on Spark."}
      - {name: guest_revenue, description: The part of it in rows without a customer.}

  - name: cohort_retention
    description: One row per dated study, signup month and later month whose outcome is known.
    data_tests:
      - churnmart.holds:
          name: cohort_retention_ranges
          arguments:
            conditions:
              - retention between 0 and 1
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: cohort, description: The month in which the customers were first active.}
      - {name: age_months, description: Months since then.}
      - {name: cohort_size, description: Customers in the cohort.}
      - {name: customers, description: Those active on that month's last day.}
      - {name: retention, description: Their share.}
      - {name: is_warm_up, description: Whether the cohort is too early in the data to tell signups from older customers.}

  - name: customer_movements
    description: One row per study, customer and month whose last day found them otherwise than the month before.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: movement, description: "new, reactivation, expansion, contraction or churn."}
      - {name: mrr_before, description: The monthly amount at the end of the month before; null without amounts.}
      - {name: mrr_after, description: The monthly amount at the end of this month.}

  - name: mrr_movements
    description: "One row per study with amounts and month: how monthly recurring revenue moved."
    data_tests:
      - churnmart.holds:
          name: mrr_movements_balance
          arguments:
            conditions:
              - abs(mrr_start + new + reactivation + expansion + contraction + churn - mrr_end) < 0.005
              - contraction <= 0
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: status, description: "{{ doc('churnmart', 'status') }}"}
      - {name: mrr_start, description: Revenue at the end of the month before.}
      - {name: new, description: Gained from new customers.}
      - {name: reactivation, description: Gained from customers who came back.}
      - {name: expansion, description: Gained from customers who pay more.}
      - {name: contraction, description: Lost to customers who pay less; negative.}
      - {name: churn, description: Lost to customers who left; negative.}
      - {name: mrr_end, description: Revenue on the month's last day.}
      - {name: net_retention, description: "The share of mrr_start kept, expansion included."}
      - {name: gross_retention, description: "The share of mrr_start kept, without expansion."}

  - name: survival_curves
    description: >-
      One row per study, segment and duration: the Kaplan-Meier share of customers still in their
      first spell.
    data_tests:
      - churnmart.holds:
          name: survival_curves_ranges
          arguments:
            conditions:
              - survival between survival_low - 1e-12 and survival_high + 1e-12
              - survival between 0 and 1
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "The column that segments the curve, or (all)."}
      - {name: segment, description: "Its value, or (all)."}
      - {name: unit, description: "days, or the name of the tenure column."}
      - {name: duration, description: Time since the customer began.}
      - {name: at_risk, description: Customers who were watched at this age.}
      - {name: churned, description: Those who churned here.}
      - {name: censored, description: Those still active when the data ends here.}
      - {name: survival, description: The share that lasts beyond this duration.}
      - {name: survival_low, description: The low end of its 95% interval.}
      - {name: survival_high, description: The high end of its 95% interval.}
