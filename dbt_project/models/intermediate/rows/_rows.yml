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
