models:
  - name: feature_statistics
    description: "One row per study and feature: what it says about churn by itself."
    data_tests:
      - churnmart.holds:
          name: feature_statistics_ranges
          arguments:
            conditions:
              - mutual_information between 0 and ln(2) + 1e-9
              - abs(correlation) <= 1 + 1e-9
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: mutual_information, description: "Mutual information with churn, in nats. Numbers count by their bins."}
      - {name: adjusted_mutual_information, description: "The same, less what a column with these group sizes gets by chance."}
      - {name: correlation, description: Pearson correlation with churn; null for a category.}

  - name: leaks
    description: One row per study and feature that gives the answer away on the training rows.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: is_filled_for_churners, description: Whether only churners have a value.}
      - {name: sign, description: What gave it away.}

  - name: segments
    description: One row per study, feature and segment of the labelled rows.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: segment_order, description: The segment's place within its feature.}
      - {name: segment, description: "A category, a numbered bin, (other) for rare categories, or (missing)."}
      - {name: is_missing, description: Whether this is the segment without a value.}
      - {name: kind, description: "number, date or text."}
      - {name: lowest, description: The smallest number in the bin.}
      - {name: highest, description: The largest number in the bin.}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: training_rows, description: Labelled rows that models train on.}
      - {name: training_churned, description: Training rows that churned.}
      - {name: last_rows, description: Labelled rows at the last labelled cutoff; all of them in a customer table.}
      - {name: earlier_rows, description: Rows at a cutoff as long before that one as today is after it.}
      - {name: control_rows, description: Labelled rows in a past experiment's control group.}
      - {name: treated_rows, description: Labelled rows that got an offer in it.}
      - {name: customer_rows, description: "Sum, over the labelled rows, of how many labelled rows their customer has."}
      - {name: median, description: The feature's median over the labelled rows.}

  - name: study_list
    description: "One row per study: all that the Python models need to find its features."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: settings, description: "Every setting of the study, defaults included, as JSON."}
      - {name: features_sql, description: A query for the study's features.}
      - {name: features, description: "The features that models may use, with their roles."}
      - {name: profile, description: How the labelled rows were spread over each feature's segments.}
      - {name: words, description: "Each feature's words, as JSON."}

  - name: value_counts
    description: One row per study, feature and value.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: kind, description: "number, date or text."}
      - {name: category, description: "The value, for text."}
      - {name: number, description: "The value, for a number; days since 1970 for a date."}
      - {name: all_rows, description: Rows with this value.}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: churned_rows, description: "{{ doc('churnmart', 'churned_rows') }}"}
      - {name: training_rows, description: Labelled rows that models train on.}
      - {name: training_churned, description: Training rows that churned.}
      - {name: latest_rows, description: Those at the latest cutoff.}
      - {name: open_rows, description: Those at the latest cutoff whose outcome is not known.}
      - {name: last_rows, description: Labelled rows at the last labelled cutoff; all of them in a customer table.}
      - {name: earlier_rows, description: Rows at a cutoff as long before that one as today is after it.}
      - {name: control_rows, description: Labelled rows in a past experiment's control group.}
      - {name: treated_rows, description: Labelled rows that got an offer in it.}
      - {name: customer_rows, description: "Sum, over the labelled rows, of how many labelled rows their customer has."}

  - name: column_uses
    description: "One row per study and column: how it is used, and why not."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: source_name, description: "{{ doc('churnmart', 'source_name') }}"}
      - {name: role, description: "numeric, categorical or excluded."}
      - {name: reason, description: Why the column is excluded from training.}
      - {name: missing, description: "{{ doc('churnmart', 'missing') }}"}
      - {name: distinct_values, description: "{{ doc('churnmart', 'distinct_values') }}"}
      - {name: has_segments, description: Whether the column is in the risk tables.}
      - {name: is_leak, description: Whether it was excluded for giving the answer away.}

  - name: future_leaks
    description: One row per study and feature that changes with what happened after its cutoff.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}

  - name: changed_months
    description: One row per month whose churn differs from the recent ones, and combination of segments.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: period, description: "{{ doc('churnmart', 'period') }}"}
      - {name: segments, description: "One segment of each trait, in words."}
      - {name: customers, description: Customers at the month's start.}
      - {name: churned, description: Those who left in it.}
      - {name: recent_customers, description: "Customers at the starts of the recent months, summed."}
      - {name: recent_churned, description: Those who left in them.}
      - {name: months, description: How many recent months there are.}

  - name: rule_conditions
    description: One row per condition that a risk rule may have.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: flag, description: The condition's bit.}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: label, description: "What it is called, in plain words."}
      - {name: category, description: The category; null for a number.}
      - {name: lowest, description: "The least number, if any."}
      - {name: highest, description: "The greatest number, if any."}

  - name: trait_segments
    description: "One row per dated study, combination of traits and trait: its segment."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: traits, description: The traits' values.}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: feature_label, description: The trait in words.}
      - {name: segment, description: "The trait's value, as the source spells it."}

  - name: words
    description: One row per study and feature, one per segment, and one for what its churn means in the user's columns.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: segment, description: The segment; null on the feature's own row.}
      - {name: label, description: "The feature, the segment, or what churn is, in words."}
      - {name: up_to, description: "The numbers up to this bin, in words."}
      - {name: onwards, description: "The numbers from this bin on, in words."}
      - {name: topic, description: Features of one topic say nearly the same.}
      - {name: word, description: "All that is needed to say the feature's values, as JSON."}
