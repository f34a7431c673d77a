models:
  - name: customer_forecasts
    description: One row per dated study, customer and period from the data's end, lapsed customers too.
    data_tests:
      - churnmart.holds:
          name: customer_forecasts_ranges
          arguments:
            conditions:
              - active_probability is not null and active_probability between 0 and 1
              - expected_revenue >= 0 and isfinite(expected_revenue)
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: active_probability, description: "{{ doc('churnmart', 'active_probability') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: is_extrapolated, description: "{{ doc('churnmart', 'is_extrapolated') }}"}
      - {name: is_lapsed, description: "{{ doc('churnmart', 'is_lapsed') }}"}

  - name: forecast_history
    description: One row per dated study, day that a build forecast from, and period, with the outcome once it is known.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: customers, description: "Customers so far, lapsed ones too."}
      - {name: active_customers, description: "{{ doc('churnmart', 'active_customers') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: revenue_low, description: "{{ doc('churnmart', 'revenue_low') }}"}
      - {name: revenue_high, description: "{{ doc('churnmart', 'revenue_high') }}"}
      - {name: expected_leavers, description: "{{ doc('churnmart', 'expected_leavers') }}"}
      - {name: leavers_low, description: "{{ doc('churnmart', 'leavers_low') }}"}
      - {name: leavers_high, description: "{{ doc('churnmart', 'leavers_high') }}"}
      - {name: is_extrapolated, description: "{{ doc('churnmart', 'is_extrapolated') }}"}
      - {name: customers_found, description: "The customers that the later export had for that day. With over 5% more or fewer, the forecast is not judged."}
      - {name: revenue, description: "The revenue that came, once it is known."}
      - {name: leavers, description: "The leavers that there were, once that is known."}
      - {name: is_revenue_within, description: Whether the revenue fell within its interval.}
      - {name: are_leavers_within, description: Whether the leavers fell within theirs.}

  - name: forecast_metrics
    description: "One row per model, past cutoff, period and metric: how a forecast from what was known then fared."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "forecast, or a yardstick: last_window, and bg_nbd for a log or one_curve for subscriptions."}
      - {name: split, description: "test for the period's latest cutoff, and validation for earlier ones."}
      - {name: fold, description: "0 for the test, and counting back from there."}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: metric, description: "customers (at most about 10,000 are sampled), active_brier_score, active_roc_auc, revenue_rmse, revenue_total_ratio or revenue_rank_correlation."}
      - {name: value, description: The metric's value.}

  - name: forecast_totals
    description: "One row per dated study and period: what to expect of all customers so far. New ones are not counted."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: customers, description: "Customers so far, lapsed ones too."}
      - {name: active_customers, description: "{{ doc('churnmart', 'active_customers') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: revenue_low, description: "{{ doc('churnmart', 'revenue_low') }}"}
      - {name: revenue_high, description: "{{ doc('churnmart', 'revenue_high') }}"}
      - {name: expected_leavers, description: "{{ doc('churnmart', 'expected_leavers') }}"}
      - {name: leavers_low, description: "{{ doc('churnmart', 'leavers_low') }}"}
      - {name: leavers_high, description: "{{ doc('churnmart', 'leavers_high') }}"}
      - {name: is_extrapolated, description: "{{ doc('churnmart', 'is_extrapolated') }}"}

  - name: win_back_list
    description: One row per lapsed customer, the most expected revenue first.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: win_back_rank, description: The place in the list.}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: lapsed_on, description: The day on which the customer churned.}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: return_probability, description: "The chance of being back within the period, without an offer."}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: customer_value, description: What the customer is worth over the period if they come back.}
      - {name: is_extrapolated, description: "{{ doc('churnmart', 'is_extrapolated') }}"}
