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
      - {name: active_customers, description: "In a log, those with an event during the month."}
      - {name: active_share, description: Their share.}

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
      - {name: net_retention_12m, description: "What the customers of twelve months before pay now, over what they paid then."}
      - {name: gross_retention_12m, description: "The same, counting nobody for more than they paid then."}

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

  - name: churn_changes
    description: One row per month in which churn moved by more than chance, and cause.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: rank, description: "1 for the cause with the most leavers, more or fewer."}
      - {name: segment, description: "Who, in words: a segment, a pair of them, or all."}
      - {name: cause, description: "rate where they left more or less often, and mix where there were more or fewer of them."}
      - {name: excess_churned, description: "The leavers that this cause adds, or takes away. No leaver counts under two causes."}
      - {name: customers_start, description: "The segment's customers at the month's start, without those of a cause found before it."}
      - {name: churned, description: Those of them who left in the month.}
      - {name: expected_churned, description: How many would have at their own recent rate; null for mix.}
      - {name: customer_share, description: "For mix, the segment's share of the customers."}
      - {name: recent_customer_share, description: Its share in the recent months.}
      - {name: month_churn_rate, description: The month's churn rate.}
      - {name: recent_churn_rate, description: The monthly churn rate of up to six months before it.}
      - {name: month_excess_churned, description: "The month's leavers, less those that the recent rate would give."}

  - name: segment_movements
    description: >-
      One row per dated study, month, trait and segment. Each trait's segments add up to churn_by_period and
      mrr_movements. A leaver counts in the segment that they began the month in.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: feature_label, description: The trait in words.}
      - {name: segment, description: "The trait's value, as the source spells it."}
      - {name: status, description: "{{ doc('churnmart', 'status') }}"}
      - {name: customers_start, description: Customers at the end of the month before.}
      - {name: new, description: Customers active at a month end for the first time.}
      - {name: reactivated, description: Former customers who are back.}
      - {name: churned, description: Customers lost.}
      - {name: switched, description: "Customers who came from other segments, less those who went to one."}
      - {name: customers_end, description: Customers on the month's last day.}
      - {name: churn_rate, description: "Churned over customers_start, for a complete month."}
      - {name: came_and_went, description: "Customers with a spell that began and ended within the month, which no movement shows."}
      - {name: churned_by_failed_payment, description: Those who churned because a payment failed; null where the export does not tell.}
      - {name: churned_by_choice, description: The others who churned.}
      - {name: revenue, description: "A log's net money in the month, guests' included; null without amounts, or on Spark."}
      - {name: guest_revenue, description: The part of it in rows without a customer.}
      - {name: mrr_start, description: Revenue at the end of the month before.}
      - {name: new_mrr, description: Revenue gained from new customers.}
      - {name: reactivation, description: Gained from customers who came back.}
      - {name: expansion, description: Gained from customers who pay more.}
      - {name: contraction, description: Lost to customers who pay less; negative.}
      - {name: churn, description: Lost to customers who left; negative.}
      - {name: switched_mrr, description: "The revenue that they brought, less that which they took."}
      - {name: mrr_end, description: Revenue on the month's last day.}
      - {name: net_retention, description: "The share of mrr_start kept, expansion included."}
      - {name: gross_retention, description: "The share of mrr_start kept, without expansion."}
      - {name: net_retention_12m, description: "What the customers of twelve months before pay now, over what they paid then."}
      - {name: gross_retention_12m, description: "The same, counting nobody for more than they paid then."}
