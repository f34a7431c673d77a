models:
  - name: cohort_spending
    description: One row per log study, cohort and half-month, for a sample of the customers.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: cohort, description: The half-month of the customers' first purchase.}
      - {name: half_month, description: "Numbered back from the data's end, where it is 0."}
      - {name: days, description: Its length.}
      - {name: spent, description: "The money of the cohort's visits, each capped at five times the mean."}
      - {name: squares, description: "The sum of their squares, which tells how much the money varies by chance."}

  - name: customer_values
    description: "One row per study, customer and cutoff that needs one: what keeping the customer is worth."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: is_value_typical, description: "{{ doc('churnmart', 'is_value_typical') }}"}
      - {name: is_latest, description: Whether the row is of an active customer at the latest cutoff.}
      - {name: is_lapsed, description: "{{ doc('churnmart', 'is_lapsed') }}"}
      - {name: has_period, description: Whether the value covers value_days.}
      - {name: scale, description: What the study's own values are multiplied by.}

  - name: forecast_cutoffs
    description: One row per dated study and day that forecasts look ahead from.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: is_learned, description: Whether forecasts learn from what followed this day.}
      - {name: is_tested, description: Whether a forecast from this day is judged.}
      - {name: is_priced, description: Whether the churn models' held-out rows of this day need a value.}
      - {name: is_due, description: Whether an earlier build's forecast from this day can now be judged.}
      - {name: is_latest, description: Whether it is the data's end.}
      - {name: periods, description: The days that are forecast for.}
      - {name: watched_days, description: Days from the cutoff on that the data covers without a break.}

  - name: forecast_rows
    description: >-
      One row per dated study, cutoff and customer seen before it: how they stood, and what followed. The columns
      depend on the studies' kinds and periods.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: watched_days, description: Days from the cutoff on that the data covers without a break.}
      - {name: is_sampled, description: Whether the customer is in this cutoff's sample.}
      - {name: is_held_out, description: Whether a churn model was judged on this row.}
      - {name: is_lapsed, description: "{{ doc('churnmart', 'is_lapsed') }}"}
      - {name: recency_days, description: "Days since the last event, or since a former subscriber left."}
      - {name: tenure_days, description: Days since the customer was first seen.}
      - {name: visits, description: Days with an event so far.}
      - {name: amount, description: "A log's net money so far, or a subscriber's last monthly amount."}
      - {name: amount_recent, description: Net money in the last horizon.}
      - {name: visits_short, description: "Active days, decayed over an eighth of a horizon."}
      - {name: visits_recent, description: "Active days, decayed over a horizon."}
      - {name: rate_short, description: "Money a day, decayed over a third of a horizon."}
      - {name: rate_recent, description: "Money a day, decayed over a horizon."}
      - {name: rate_long, description: "Money a day, decayed over three horizons."}
      - {name: changes_after, description: "Days until a log's next event, or until a subscriber left or came back."}
      - {name: revenue_30, description: The revenue of the next 30 days.}
      - {name: revenue_61, description: The revenue of the next 61 days.}
      - {name: revenue_90, description: The revenue of the next 90 days.}
      - {name: revenue_92, description: The revenue of the next 92 days.}
      - {name: revenue_180, description: The revenue of the next 180 days.}
      - {name: revenue_365, description: The revenue of the next 365 days.}
      - {name: is_paying_30, description: Whether the customer paid on the last of the next 30 days.}
      - {name: is_paying_90, description: Whether the customer paid on the last of the next 90 days.}
      - {name: is_paying_180, description: Whether the customer paid on the last of the next 180 days.}
      - {name: is_paying_365, description: Whether the customer paid on the last of the next 365 days.}
      - {name: spell_days, description: Days of paying without a break.}
      - {name: spells, description: Spells as a subscriber so far.}
      - {name: renews_after, description: Days until the last of the running subscriptions renews.}
      - {name: term_months, description: The months of its term.}
      - {name: leaves_after, description: Days until one who has given notice leaves.}

  - name: forecasts
    description: >-
      One row per purpose, model, customer and cutoff, with each figure as a list over the periods. A row without a
      customer has the slopes and variances of a batch of them.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: purpose, description: "latest for today's forecast, test for one from the past, price for a held-out row's value, due for a past build's outcome."}
      - {name: model, description: "forecast, or a yardstick."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: is_lapsed, description: "{{ doc('churnmart', 'is_lapsed') }}"}
      - {name: kept_revenue, description: The revenue to expect of one who stays or comes back; only for value_days.}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: active_probability, description: "{{ doc('churnmart', 'active_probability') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: was_active, description: "Whether the customer was active, where that is known."}
      - {name: revenue, description: "The revenue that came, once it is known."}
      - {name: rate_variance, description: "The variance of the rates' logarithm, from the few customers that they rest on."}
      - {name: revenue_rate_variance, description: The same for revenue.}
      - {name: active_slope, description: How the probability changes with the logarithm of its rate.}
      - {name: revenue_slope, description: How the revenue changes with the logarithm of its rate.}
      - {name: revenue_variance, description: The revenue's variance by chance.}
      - {name: is_at_peak, description: Whether a log of under a year ends on a rise that may be a season.}

  - name: forecast_periods
    description: One row per row of forecasts and period.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: purpose, description: As in forecasts.}
      - {name: model, description: "forecast, or a yardstick."}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: is_lapsed, description: "{{ doc('churnmart', 'is_lapsed') }}"}
      - {name: days, description: "{{ doc('churnmart', 'days') }}"}
      - {name: active_probability, description: "{{ doc('churnmart', 'active_probability') }}"}
      - {name: expected_revenue, description: "{{ doc('churnmart', 'expected_revenue') }}"}
      - {name: was_active, description: "Whether the customer was active, where that is known."}
      - {name: revenue, description: "The revenue that came, once it is known."}
      - {name: rate_variance, description: The variance of the rates' logarithm.}
      - {name: revenue_rate_variance, description: The same for revenue.}
      - {name: active_slope, description: How the probability changes with the logarithm of its rate.}
      - {name: revenue_slope, description: How the revenue changes with the logarithm of its rate.}
      - {name: revenue_variance, description: The revenue's variance by chance.}
      - {name: is_at_peak, description: Whether a log of under a year ends on a rise that may be a season.}
