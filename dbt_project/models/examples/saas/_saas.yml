models:
  - name: saas_calendar
    description: One row per stretch of days that the data covers.
    columns:
      - {name: data_start, description: "{{ doc('churnmart', 'data_start') }}"}
      - {name: data_end, description: "{{ doc('churnmart', 'data_end') }}"}
      - {name: covered_from, description: "{{ doc('churnmart', 'covered_from') }}"}
      - {name: signups_known_from, description: The day from which a first appearance is a signup.}
      - {name: days_past_end, description: "{{ doc('churnmart', 'days_past_end') }}"}
      - {name: is_export_current, description: "Whether the export is of the data's end, and not of a later day."}
      - {name: covered_until, description: "{{ doc('churnmart', 'covered_until') }}"}
      - {name: warm_up_until, description: "{{ doc('churnmart', 'warm_up_until') }}"}
      - {name: return_undoes_churn, description: "{{ doc('churnmart', 'return_undoes_churn') }}"}
      - {name: cliff_on, description: "The day from which most customers are missing from a log, if any."}
      - {name: cliff_share, description: The share of those due back who are missing.}

  - name: saas_features
    description: One row per cutoff and customer at risk there, with what was known before the cutoff.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: plan, description: The plan.}
      - {name: seats, description: The number of seats.}
      - {name: billing_months, description: "{{ doc('churnmart', 'billing_months') }}"}
      - {name: days_to_renewal, description: Days until a subscription is next due to renew.}
      - {name: has_given_notice, description: "{{ doc('churnmart', 'has_given_notice') }}"}
      - {name: mrr, description: The amount paid on the day before the cutoff.}
      - {name: mrr_change_90d, description: "That amount, less the one 90 days earlier."}
      - {name: customer_days, description: Days since the first subscription began.}
      - {name: spell_days, description: Days of paying without a break.}
      - {name: days_since_last_start, description: Days since the newest subscription began.}
      - {name: days_since_last_end, description: Days since a subscription last ended.}
      - {name: days_to_anniversary, description: Days until the spell completes a year.}
      - {name: subscription_count, description: Subscriptions begun so far.}
      - {name: running_count, description: Paid subscriptions still running.}
      - {name: trial_count, description: Free subscriptions begun so far.}
      - {name: upgrade_count, description: Times that the amount went up.}
      - {name: downgrade_count, description: Times that the amount went down.}
      - {name: reactivation_count, description: Times that the customer came back after churning.}

  - name: saas_labels
    description: One row per cutoff and customer at risk there.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: mrr, description: The amount paid on the day before the cutoff.}
      - {name: mrr_change_90d, description: "That amount, less the one 90 days earlier."}
      - {name: upgrade_count, description: Times that the amount went up.}
      - {name: downgrade_count, description: Times that the amount went down.}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: spell_days, description: Days of paying without a break.}
      - {name: reactivation_count, description: Times that the customer came back after churning.}
      - {name: next_renewal_on, description: "{{ doc('churnmart', 'next_renewal_on') }}"}
      - {name: days_to_renewal, description: Days until a subscription is next due to renew.}
      - {name: has_given_notice, description: "{{ doc('churnmart', 'has_given_notice') }}"}
      - {name: leaves_on, description: "{{ doc('churnmart', 'leaves_on') }}"}
      - {name: is_bound, description: Whether a term or a notice runs past the label's window.}

  - name: saas_periods
    description: One row per customer and period in which they were active.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}
      - {name: amount, description: "{{ doc('churnmart', 'amount') }}"}
      - {name: paid_until, description: "The day after the last one paid for; unlike ended_on, it bridges no grace period."}

  - name: saas_subscriptions
    description: One row per subscription, with an exclusive end.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}
      - {name: amount, description: "{{ doc('churnmart', 'amount') }}"}
      - {name: plan, description: The plan.}
      - {name: seats, description: The number of seats.}
      - {name: billing_months, description: "{{ doc('churnmart', 'billing_months') }}"}
      - {name: renews_on, description: "The end of the current period, as the export has it."}
      - {name: noticed_on, description: When the end was asked for.}
      - {name: is_payment_failure, description: Whether it ended because a payment failed.}
      - {name: seen_on, description: The last day on which the row shows that something had happened.}
      - {name: billed_from, description: "The day from which bills count, if not the start."}
      - {name: has_notice, description: Whether the end was asked for.}
      - {name: is_free, description: "Whether the amount is zero, as in a trial."}

  - name: stg_saas__raw_subscriptions
    description: One row per row of the file. Simulated unless the var saas_file names a file.

  - name: stg_saas__subscriptions
    description: One row per trial and per paid subscription of a billing export.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}
      - {name: amount, description: "{{ doc('churnmart', 'amount') }}"}
      - {name: plan, description: The plan.}
      - {name: seats, description: The number of seats.}
      - {name: billing_months, description: "{{ doc('churnmart', 'billing_months') }}"}
      - {name: renews_on, description: "The end of the current period, as the export has it."}
      - {name: noticed_on, description: When the end was asked for.}
      - {name: is_payment_failure, description: Whether it ended because a payment failed.}
      - {name: seen_on, description: The last day on which the row shows that something had happened.}
