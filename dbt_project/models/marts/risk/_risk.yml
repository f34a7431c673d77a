models:
  - name: churn_reasons
    description: One row per study, column and stated reason for leaving.
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: reason, description: The stated reason.}
      - {name: customers, description: Churners who gave it.}
      - {name: share, description: Their share of all churners.}

  - name: column_roles
    description: "One row per study and column: how it is used, and why not."
    data_tests:
      - churnmart.unique_key:
          name: column_roles_key
          arguments:
            columns: [study, feature]
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: source_name, description: "The column, as the file spells it."}
      - {name: role, description: "numeric, categorical or excluded."}
      - {name: reason, description: Why the column is excluded from training.}
      - {name: missing, description: Rows without a value.}
      - {name: distinct_values, description: "Different values; for an input, counted only where the column is ignored."}
      - {name: has_segments, description: Whether the column is in the risk tables.}
      - {name: is_leak, description: Whether it was excluded for giving the answer away.}

  - name: data_issues
    description: >-
      One row per study, column and kind of issue: blank and unreadable values, dropped rows, new
      columns, stray dates and outages.
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: source_name, description: "The column, as the file spells it."}
      - {name: issue, description: "What was found, and what was done about it."}
      - {name: row_count, description: "The rows that have it; for an outage, the days."}
      - {name: example, description: One such value.}

  - name: segment_risk
    description: One row per study, feature and segment, over all labelled rows.
    data_tests:
      - churnmart.unique_key:
          name: segment_risk_key
          arguments:
            columns: [study, feature, segment]
      - churnmart.holds:
          name: segment_risk_ranges
          arguments:
            conditions:
              - churn_rate between 0 and 1
              - risk_ratio between risk_ratio_low and risk_ratio_high
      - churnmart.adds_up_to:
          name: segment_risk_customers_total
          arguments:
            column: customers
            within: [study, feature]
            to: ref('study_summary')
            total: labelled_rows
      - churnmart.adds_up_to:
          name: segment_risk_churned_total
          arguments:
            column: churned
            within: [study, feature]
            to: ref('study_summary')
            total: churned_rows
    columns:
      - {name: study, description: The study.}
      - {name: feature, description: "The column, as the study's features name it."}
      - {name: segment, description: "A category, a numbered bin, (other) for rare categories, or (missing)."}
      - {name: segment_order, description: The segment's place within its feature.}
      - {name: customers, description: "Rows: customers, or pairs of customer and cutoff in a dated study."}
      - {name: churned, description: Those that churned.}
      - {name: churn_rate, description: The share of the labelled rows that churned.}
      - {name: diff, description: The segment's rate less the overall rate.}
      - {name: risk_ratio, description: The segment's rate over the overall rate.}
      - {name: risk_ratio_low, description: The low end of its 95% interval.}
      - {name: risk_ratio_high, description: The high end of its 95% interval.}
