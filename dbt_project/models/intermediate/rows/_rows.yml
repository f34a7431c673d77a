models:
  - name: forward_folds
    description: One row per dated study and labelled cutoff, where history allows a forward split.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: known_on, description: "The day from which the row's outcome is known, in a forward split."}
      - {name: test_cutoff, description: The latest labelled cutoff.}
      - {name: fold, description: "The validation fold that this cutoff is, if any."}
      - {name: validates_forward, description: Whether the study has any such fold.}

  - name: sampled_rows
    description: One row per labelled row that models see.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: customer_value, description: "The study's own value for the customer, before margin and value_per."}
      - {name: own_fold, description: The user's own fold.}
      - {name: own_is_test, description: Whether the user put the row in the test set.}
      - {name: shuffle_key, description: The row's place in a reproducible random order.}
      - {name: is_latest, description: "Whether the row is at the latest cutoff, and so gets a score."}
      - {name: offer_weight, description: "How many customers the row stands for: over 1 in a control group."}
      - {name: is_thinned, description: Whether each customer of the study trains at only some of their cutoffs.}
      - {name: row_order, description: The place of the row in a reproducible random order.}

  - name: splits
    description: One row per labelled row that models see, with its fold.
    data_tests:
      - churnmart.unique_key:
          name: splits_key
          arguments:
            columns: [study, customer_id, as_of]
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: row_order, description: The place of the row in a reproducible random order.}
      - {name: fold, description: The fold that holds the row out; 0 is the test. Null for a row that only trains.}
      - {name: split, description: validation or test; null where the fold is not reported.}
      - {name: is_training, description: Whether the model that is tested may train on the row.}
      - {name: known_on, description: "The day from which the row's outcome is known, in a forward split."}
      - {name: trains_until, description: The fit that judges this row trains only on outcomes known by this day.}
      - {name: offer_weight, description: "How many customers the row stands for: over 1 in a control group."}
      - {name: is_thinned, description: Whether each customer of the study trains at only some of their cutoffs.}
      - {name: weight, description: How much the row counts in training.}

  - name: study_calendars
    description: One row per dated study and stretch of days that its data covers.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: covered_from, description: "{{ doc('churnmart', 'covered_from') }}"}
      - {name: covered_until, description: "{{ doc('churnmart', 'covered_until') }}"}
      - {name: warm_up_until, description: "{{ doc('churnmart', 'warm_up_until') }}"}
      - {name: data_end, description: "{{ doc('churnmart', 'data_end') }}"}
      - {name: data_start, description: "{{ doc('churnmart', 'data_start') }}"}
      - {name: return_undoes_churn, description: "{{ doc('churnmart', 'return_undoes_churn') }}"}

  - name: study_columns
    description: One row per study and column of its inputs.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: input, description: "The file that the column belongs to: customers, events or subscriptions."}
      - {name: role, description: "The source's role: customers, events or subscriptions."}
      - {name: name, description: "The column, as the staging model names it."}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: source_name, description: "{{ doc('churnmart', 'source_name') }}"}
      - {name: note, description: Why the column is no feature.}
      - {name: is_read, description: Whether the staging model reads the column.}
      - {name: input_rows, description: The rows of its input.}
      - {name: missing, description: "{{ doc('churnmart', 'missing') }}"}
      - {name: distinct_values, description: "{{ doc('churnmart', 'distinct_values') }}"}
      - {name: issues, description: "What went wrong in the column, with a count and an example."}

  - name: study_months
    description: One row per dated study and month.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: is_warm_up, description: Whether it is too early to tell a new customer from one who was there before.}
      - {name: status, description: "{{ doc('churnmart', 'status') }}"}
      - {name: month_end_customers, description: Customers active on the month's last day.}
      - {name: month_end_mrr, description: Their monthly amounts.}

  - name: study_periods
    description: One row per study, customer and period in which they were active at one amount.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}
      - {name: amount, description: "{{ doc('churnmart', 'amount') }}"}

  - name: study_rows
    description: "One row per study, customer and cutoff: the key columns of every study's features."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: customer_value, description: "The study's own value for the customer, before margin and value_per."}
      - {name: own_fold, description: The user's own fold.}
      - {name: own_is_test, description: Whether the user put the row in the test set.}
      - {name: shuffle_key, description: The row's place in a reproducible random order.}
      - {name: is_latest, description: "Whether the row is at the latest cutoff, and so gets a score."}

  - name: study_spells
    description: One row per study, customer and unbroken spell as a customer.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: spell_number, description: "The spell's place among the customer's, from 1."}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}

  - name: study_summary
    description: "One row per study: its size and overall churn rate."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: churn_definition, description: "{{ doc('churnmart', 'churn_definition') }}"}
      - {name: data_origin, description: "{{ doc('churnmart', 'data_origin') }}"}
      - {name: customers, description: "Different customers, with or without a known outcome."}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: as_of, description: The latest cutoff; null for a plain customer table.}
      - {name: label_period_days, description: "{{ doc('churnmart', 'label_period_days') }}"}
      - {name: gap_days, description: Days from the cutoff to the start of that period.}
      - {name: churn_period, description: "The period that the rates and chances cover, or `unknown`."}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}

  - name: study_models
    description: One row per study and model that its features are made from, as it was built.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: place, description: Its place in the order of the build.}
      - {name: name, description: The dbt model.}
      - {name: relation, description: Its table or view.}
      - {name: parents, description: The relations that it reads.}
      - {name: sql, description: "Its SQL, as dbt compiled it."}
      - {name: source, description: "The source whose staging model it is, if any."}
      - {name: raw_relation, description: The relation that a staging model's fields read.}
      - {name: fields, description: How a staging model reads each column.}
      - {name: is_dated, description: Whether the study's label comes from dated rows.}
      - {name: is_by_day, description: Whether its days are proven to depend on no later ones.}
      - {name: own_sql, description: Its SQL with each field's key in place of the field's own SQL.}
      - {name: reach, description: All by which one of its rows may depend on several.}
      - {name: functions, description: The functions that it calls.}
      - {name: columns_read, description: The columns that it names.}

  - name: study_renewals
    description: One row per subscriber at the latest cutoff, with what their contract says.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: next_renewal_on, description: "{{ doc('churnmart', 'next_renewal_on') }}"}
      - {name: leaves_on, description: "{{ doc('churnmart', 'leaves_on') }}"}
      - {name: cannot_leave, description: Whether a term that binds runs past the horizon.}
      - {name: lowest, description: The least chance of churn that the contract leaves.}
      - {name: highest, description: The greatest.}

  - name: campaign_effects
    description: "One row per campaign and offer: churn in its arm and in the control group."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: arm, description: "The offer that was assigned, or the control group. A drawn campaign has `offer` and `control`."}
      - {name: is_drawn, description: Whether churnmart drew the campaign.}
      - {name: is_closed, description: Whether the campaign's window has closed.}
      - {name: treated, description: "Customers who were assigned the offer, whether or not they were reached."}
      - {name: control, description: Customers who were assigned none.}
      - {name: treated_followed, description: Those of the treated whose outcome is known.}
      - {name: control_followed, description: Those of the control group whose outcome is known.}
      - {name: treated_churn_rate, description: The share of the treated that churned in the window; null until it closes.}
      - {name: control_churn_rate, description: The share of the control group that did.}
      - {name: effect, description: The control group's churn rate less that of the treated.}
      - {name: effect_low, description: The low end of the effect's 95% interval.}
      - {name: effect_high, description: The high end of the effect's 95% interval.}
      - {name: has_lost_too_many, description: Whether too many could not be followed for a verdict.}
      - {name: is_best, description: Whether this is a closed campaign's most effective offer.}

  - name: campaign_outcomes
    description: One row per campaign and customer, with whether they churned in its window.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: arm, description: "The offer that was assigned, or the control group. A drawn campaign has `offer` and `control`."}
      - {name: is_control, description: Whether the customer was assigned no offer.}
      - {name: control_share, description: The control group's share of the campaign.}
      - {name: is_drawn, description: Whether churnmart drew the campaign.}
      - {name: drawn_at, description: "When the campaign was drawn, in UTC; null for a past experiment."}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: window_days, description: Days from the draw's cutoff to the end of its window.}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: offer_cost, description: What one contact costs.}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: is_closed, description: Whether the campaign's window has closed.}
      - {name: is_final, description: Whether later exports may no longer change the outcome.}
      - {name: has_old_label, description: Whether the export has renewed no label that was there at the draw.}
      - {name: has_changed_labels, description: Whether a customer table's labels show what the offer did.}

  - name: uplift_splits
    description: One row per customer that uplift learns from.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: campaign, description: "The campaign's name, or the column of a past experiment."}
      - {name: is_drawn, description: Whether churnmart drew the campaign.}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: outcome, description: "1 for a churner, plus 2 for the offer."}
      - {name: row_order, description: A reproducible random order.}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: is_training, description: Whether other folds may train on the row.}
      - {name: known_on, description: "Null: a trial has no later outcomes."}
      - {name: trains_until, description: "Null: a trial is not validated forward."}
      - {name: weight, description: How much the row counts in training.}

  - name: study_customers
    description: One row per dated study and customer who was ever active.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: first_seen_on, description: The day of their first event or payment.}
      - {name: first_period, description: The first month at whose end they were active.}
      - {name: lapsed_on, description: "When they left, if they have not come back."}

  - name: month_facts
    description: One row per dated study, customer and thing that a month brought them.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: as_at, description: The month at whose end the customer had the traits that this counts under.}
      - {name: movement, description: "new, reactivation, expansion, contraction or churn."}
      - {name: cause, description: "Why a subscription ended: failed_payment or choice."}
      - {name: customer_change, description: "1 for each who joins the traits, and -1 for each who leaves them."}
      - {name: mrr_change, description: The monthly amounts that they bring or take along.}
      - {name: growth, description: What the movement added to their monthly amounts.}
      - {name: came_and_went, description: True where a spell began and ended within the month.}
      - {name: was_seen, description: Whether a log has an event of theirs in the month.}
      - {name: revenue, description: Net money in a log's month.}
      - {name: year_ago_mrr, description: What was paid twelve months before.}
      - {name: grown_mrr, description: What those payers pay now.}

  - name: cohort_flows
    description: "One row per dated study, cohort, combination of traits, month and kind of fact: the sums of month_facts."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: cohort, description: The month in which the customers were first seen.}
      - {name: first_period, description: The first month at whose end they were active.}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: as_at, description: The month at whose end the customer had the traits that this counts under.}
      - {name: movement, description: "new, reactivation, expansion, contraction or churn."}
      - {name: cause, description: "Why a subscription ended: failed_payment or choice."}
      - {name: is_guest, description: Whether the rows have no customer.}
      - {name: customer_change, description: "1 for each who joins the traits, and -1 for each who leaves them."}
      - {name: mrr_change, description: The monthly amounts that they bring or take along.}
      - {name: growth, description: What the movement added to their monthly amounts.}
      - {name: came_and_went, description: Customers with a spell that began and ended within the month.}
      - {name: seen, description: Customers with an event in the month.}
      - {name: revenue, description: Net money in a log's month.}
      - {name: year_ago_mrr, description: What was paid twelve months before.}
      - {name: grown_mrr, description: What those payers pay now.}
      - {name: kept_mrr, description: "The same, counting nobody for more than they paid then."}
      - {name: features, description: The traits' names.}
      - {name: traits, description: The traits' values.}

  - name: spellings
    description: One row per study, column and common value, as the source spells it most often.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: input, description: The source.}
      - {name: name, description: "The column, as the staging model names it."}
      - {name: value, description: The value in lower case.}
      - {name: spelling, description: As the source has it.}

  - name: study_movements
    description: One row per study, customer and month whose last day found them otherwise than the month before.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: movement, description: "new, reactivation, expansion, contraction or churn."}
      - {name: mrr_before, description: The monthly amount at the end of the month before; null without amounts.}
      - {name: mrr_after, description: The monthly amount at the end of this month.}

  - name: trait_movements
    description: "One row per dated study, month and combination of traits: who joined it or left it, and why."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: features, description: The traits' names.}
      - {name: traits, description: The traits' values.}
      - {name: customer_change, description: The change in customers with these traits.}
      - {name: mrr_change, description: The change in their monthly amounts.}
      - {name: churned, description: Customers lost.}
      - {name: failed, description: Those who left over a failed payment.}
      - {name: expansion, description: Gained from customers who pay more.}
      - {name: contraction, description: Lost to customers who pay less; negative.}
      - {name: churn, description: Lost to customers who left; negative.}
      - {name: new, description: Customers active at a month end for the first time.}
      - {name: reactivated, description: Former customers who are back.}
      - {name: came_and_went, description: "Customers with a spell that began and ended within the month, which no movement shows."}
      - {name: new_mrr, description: Revenue gained from new customers.}
      - {name: reactivation, description: Gained from customers who came back.}
      - {name: revenue, description: "A log's net money in the month, guests' included; null without amounts, or on Spark."}
      - {name: guest_revenue, description: The part of it in rows without a customer.}
      - {name: year_ago_mrr, description: What those with these traits paid twelve months before.}
      - {name: grown_mrr, description: What they pay now.}
      - {name: kept_mrr, description: "The same, but no more than each paid then."}
