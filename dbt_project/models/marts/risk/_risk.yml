models:
  - name: churn_reasons
    description: One row per study, column and stated reason for leaving.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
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
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: source_name, description: "{{ doc('churnmart', 'source_name') }}"}
      - {name: role, description: "numeric, categorical or excluded."}
      - {name: reason, description: Why the column is excluded from training.}
      - {name: missing, description: "{{ doc('churnmart', 'missing') }}"}
      - {name: distinct_values, description: "{{ doc('churnmart', 'distinct_values') }}"}
      - {name: has_segments, description: Whether the column is in the risk tables.}
      - {name: is_leak, description: Whether it was excluded for giving the answer away.}
      - {name: label, description: "What it is called, in plain words."}

  - name: data_issues
    description: >-
      One row per study, column and kind of issue: blank and unreadable values, dropped rows, new
      columns, stray dates and outages.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: source_name, description: "{{ doc('churnmart', 'source_name') }}"}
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
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: feature, description: "{{ doc('churnmart', 'feature') }}"}
      - {name: segment, description: "A category, a numbered bin, (other) for rare categories, or (missing)."}
      - {name: segment_order, description: The segment's place within its feature.}
      - {name: customers, description: "{{ doc('churnmart', 'customers') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned_count') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: diff, description: The segment's rate less the overall rate.}
      - {name: risk_ratio, description: The segment's rate over the overall rate.}
      - {name: risk_ratio_low, description: The low end of its 95% interval.}
      - {name: risk_ratio_high, description: The high end of its 95% interval.}
      - {name: label, description: "What it is called, in plain words."}
      - {name: churn_period, description: "The period that the rates and chances cover, or `unknown`."}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}

  - name: risk_rules
    description: One row per combination of up to three conditions that holds many churners, and held on rows that did not choose it.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: rank, description: The order in which the rules were found.}
      - {name: rule, description: "The conditions, in words."}
      - {name: customers, description: "Rows that meet the rule, among those that models saw."}
      - {name: churned, description: "{{ doc('churnmart', 'churned_count') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: diff, description: The segment's rate less the overall rate.}
      - {name: risk_ratio, description: The segment's rate over the overall rate.}
      - {name: risk_ratio_low, description: The low end of its 95% interval.}
      - {name: risk_ratio_high, description: The high end of its 95% interval.}
      - {name: held_out_churn_rate, description: The churn rate among the rows that played no part in choosing it.}
      - {name: cumulative_churned_share, description: The share of all churners that meet this rule or an earlier one.}
      - {name: churn_period, description: "The period that the rates and chances cover, or `unknown`."}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}
