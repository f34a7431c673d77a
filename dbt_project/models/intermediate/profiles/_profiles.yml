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

  - name: study_list
    description: "One row per study: all that the Python models need to find its features."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: settings, description: "Every setting of the study, defaults included, as JSON."}
      - {name: features_sql, description: A query for the study's features.}
      - {name: features, description: "The features that models may use, with their roles."}
      - {name: profile, description: How the labelled rows were spread over each feature's segments.}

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
