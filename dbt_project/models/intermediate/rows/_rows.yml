models:
  - name: forward_folds
    description: One row per dated study and labelled cutoff, where history allows a forward split.
    columns:
      - {name: study, description: The study.}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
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
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: customer_value, description: The money at stake.}
      - {name: row_order, description: The place of the row in a reproducible random order.}
      - {name: fold, description: The fold that holds the row out; 0 is the test. Null for a row that only trains.}
      - {name: split, description: validation or test; null where the fold is not reported.}
      - {name: is_training, description: Whether the model that is tested may train on the row.}
      - {name: known_on, description: "The day from which the row's outcome is known, in a forward split."}
      - {name: trains_until, description: The fit that judges this row trains only on outcomes known by this day.}

  - name: study_calendars
    description: One row per dated study and stretch of days that its data covers.
    columns:
      - {name: study, description: The study.}
      - {name: covered_from, description: The first day of the stretch.}
      - {name: covered_until, description: The day after the last one of the stretch whose outcomes are known.}
      - {name: warm_up_until, description: The day from which a new customer can be told from a quiet one.}
      - {name: data_end, description: The day after the data's last complete one.}
      - {name: data_start, description: The first day of the data.}
      - {name: return_undoes_churn, description: Whether a customer who comes back within a label's window has not churned.}

  - name: study_columns
    description: One row per study and column of its inputs.
    columns:
      - {name: study, description: The study.}
      - {name: input, description: "The file that the column belongs to: customers, events or subscriptions."}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: source_name, description: "The column, as the file spells it."}
      - {name: note, description: Why the column is no feature.}
      - {name: is_read, description: Whether the staging model reads the column.}
      - {name: input_rows, description: The rows of its input.}
      - {name: missing, description: Rows without a value.}
      - {name: distinct_values, description: "Different values; for an input, counted only where the column is ignored."}
      - {name: issues, description: "What went wrong in the column, with a count and an example."}

  - name: study_months
    description: One row per dated study and month.
    columns:
      - {name: study, description: The study.}
      - {name: period, description: The first day of the month.}
      - {name: is_warm_up, description: Whether it is too early to tell a new customer from one who was there before.}
      - {name: status, description: "warm_up, complete or partial. Only a complete month has rates."}
      - {name: month_end_customers, description: Customers active on the month's last day.}
      - {name: month_end_mrr, description: Their monthly amounts.}

  - name: study_periods
    description: One row per study, customer and period in which they were active at one amount.
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: started_on, description: The first day.}
      - {name: ended_on, description: The day after the last one; null while it lasts.}
      - {name: amount, description: The amount for one month; null without one.}

  - name: study_rows
    description: "One row per study, customer and cutoff: the key columns of every study's features."
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: as_of, description: The cutoff; null for a plain customer table.}
      - {name: churned, description: Whether the customer churned; null where that is not known yet.}
      - {name: customer_value, description: The money at stake.}
      - {name: own_fold, description: The user's own fold.}
      - {name: own_is_test, description: Whether the user put the row in the test set.}
      - {name: shuffle_key, description: The row's place in a reproducible random order.}
      - {name: is_value_typical, description: "Whether the customer's own value is unknown, so that a typical one stands in."}
      - {name: is_latest, description: "Whether the row is at the latest cutoff, and so gets a score."}

  - name: study_spells
    description: One row per study, customer and unbroken spell as a customer.
    columns:
      - {name: study, description: The study.}
      - {name: customer_id, description: "The customer, as the source spells the id."}
      - {name: spell_number, description: "The spell's place among the customer's, from 1."}
      - {name: started_on, description: The first day.}
      - {name: ended_on, description: The day after the last one; null while it lasts.}

  - name: study_summary
    description: "One row per study: its size and overall churn rate."
    columns:
      - {name: study, description: The study.}
      - {name: churn_definition, description: What churn means in this study.}
      - {name: data_origin, description: "The files or the model that the rows come from, or `simulated`."}
      - {name: customers, description: "Different customers, with or without a known outcome."}
      - {name: labelled_rows, description: Rows whose outcome is known.}
      - {name: churned_rows, description: Labelled rows that churned.}
      - {name: churn_rate, description: The share of the labelled rows that churned.}
      - {name: as_of, description: The latest cutoff; null for a plain customer table.}
      - {name: label_period_days, description: "The days that a label, and so a probability, covers; null where unknown."}
      - {name: gap_days, description: Days from the cutoff to the start of that period.}
