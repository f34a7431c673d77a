models:
  - name: stg_wow__events
    description: One row per row of the file, with typed values.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: occurred_at, description: When the event happened.}
      - {name: level, description: The avatar's level.}
      - {name: guild, description: The avatar's guild; -1 for none.}
      - {name: zone, description: Where the avatar was.}
      - {name: race, description: The avatar's race.}
      - {name: char_class, description: The avatar's class.}

  - name: stg_wow__raw_events
    description: One row per row of the file. Simulated unless the var wow_file names a file.

  - name: wow_calendar
    description: One row per stretch of days that the data covers.
    columns:
      - {name: covered_from, description: "{{ doc('churnmart', 'covered_from') }}"}
      - {name: covered_until, description: "{{ doc('churnmart', 'covered_until') }}"}
      - {name: resumed_on, description: The day on which the log resumes after the stretch; the data's end for the last one.}
      - {name: skipped_days, description: Days of outage before this stretch.}
      - {name: data_start, description: "{{ doc('churnmart', 'data_start') }}"}
      - {name: warm_up_until, description: "{{ doc('churnmart', 'warm_up_until') }}"}
      - {name: signups_known_from, description: The day from which a first appearance is a signup.}
      - {name: last_event_date, description: "The last day with events, stray dates aside."}
      - {name: data_end, description: "{{ doc('churnmart', 'data_end') }}"}
      - {name: days_past_end, description: "{{ doc('churnmart', 'days_past_end') }}"}
      - {name: cliff_on, description: "The day from which most customers are missing from a log, if any."}
      - {name: cliff_share, description: The share of those due back who are missing.}
      - {name: return_undoes_churn, description: "{{ doc('churnmart', 'return_undoes_churn') }}"}
      - {name: all_rows, description: The rows of the whole log.}
      - {name: stray_rows, description: Rows left out for their dates.}
      - {name: definition_id, description: A digest of the settings that the labels and features depend on.}

  - name: wow_day_values
    description: One row per avatar, day and zone visited.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: activity_date, description: "{{ doc('churnmart', 'activity_date') }}"}
      - {name: zone, description: Where the avatar was.}

  - name: wow_days
    description: One row per avatar and day played.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: activity_date, description: "{{ doc('churnmart', 'activity_date') }}"}
      - {name: row_count, description: Rows of the log.}
      - {name: event_count, description: Events that count as activity.}
      - {name: first_event_at, description: The first of those.}
      - {name: last_event_at, description: The last of those.}
      - {name: session_count, description: Sessions begun on this day.}
      - {name: session_microseconds, description: The time between events of one session.}
      - {name: night_count, description: "Events before 06:00."}
      - {name: morning_count, description: "Events from 06:00 to noon."}
      - {name: evening_count, description: "Events from 18:00 on."}
      - {name: weekend_count, description: Events on a Saturday or Sunday.}
      - {name: level_count, description: Snapshots with a level.}
      - {name: level_sum, description: Sum of the levels.}
      - {name: level_square_sum, description: Sum of the squared levels.}
      - {name: level_min, description: The lowest level.}
      - {name: level_max, description: The highest level.}
      - {name: guild_count, description: Snapshots in a guild.}

  - name: wow_events
    description: One row per snapshot, with its hour, weekday, month and the gap to the previous one.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: occurred_at, description: When the event happened.}
      - {name: level, description: The avatar's level.}
      - {name: guild, description: The avatar's guild; -1 for none.}
      - {name: zone, description: Where the avatar was.}
      - {name: race, description: The avatar's race.}
      - {name: char_class, description: The avatar's class.}
      - {name: is_activity, description: "Whether the event counts as activity, as a refund does not."}
      - {name: gap_microseconds, description: The time since this customer's previous event.}
      - {name: activity_date, description: "{{ doc('churnmart', 'activity_date') }}"}
      - {name: event_hour, description: "The hour, 0 to 23."}
      - {name: event_weekday, description: The weekday; Monday is 1.}
      - {name: event_month, description: "The month, 1 to 12."}
      - {name: gap_seconds, description: The same in seconds.}
      - {name: starts_session, description: Whether the event is the first of a session.}
      - {name: in_session_microseconds, description: "The gap to the previous event, where both are in one session."}

  - name: wow_features
    description: One row per cutoff and customer at risk there, with what was known before the cutoff.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: time_played, description: "Snapshots in the active window, about ten minutes each."}
      - {name: mean_level, description: Mean level in the active window.}
      - {name: var_level, description: Sample variance of the level in the active window.}
      - {name: min_level, description: Lowest level in the active window.}
      - {name: max_level, description: Highest level in the active window.}
      - {name: level_speed, description: Levels gained per snapshot in the active window.}
      - {name: in_guild, description: Whether the avatar was in a guild in the active window.}
      - {name: event_count, description: Events in the whole history.}
      - {name: active_days, description: Days with an event in the whole history.}
      - {name: session_count, description: Sessions begun in the whole history.}
      - {name: event_count_7d, description: Events in the last 7 days.}
      - {name: active_days_7d, description: Days with an event in the last 7 days.}
      - {name: session_count_7d, description: Sessions begun in the last 7 days.}
      - {name: event_count_30d, description: Events in the last 30 days.}
      - {name: active_days_30d, description: Days with an event in the last 30 days.}
      - {name: session_count_30d, description: Sessions begun in the last 30 days.}
      - {name: event_count_90d, description: Events in the last 90 days.}
      - {name: active_days_90d, description: Days with an event in the last 90 days.}
      - {name: session_count_90d, description: Sessions begun in the last 90 days.}
      - {name: recency_days, description: Days since the last event; 1 for the day before the cutoff.}
      - {name: tenure_days, description: Days since the first event.}
      - {name: recent_activity_short, description: "Active days, each counting half for every eighth of a horizon that has passed since."}
      - {name: recent_activity, description: "Active days, each counting half for every horizon that has passed since."}
      - {name: recent_activity_long, description: "Active days, each counting half for every eight horizons that have passed since."}
      - {name: longest_gap_days, description: Most days from one active day to the next.}
      - {name: last_gap_days, description: Days from the last active day but one to the last.}
      - {name: active_days_year_ago, description: Active days in the horizon that began a year before the cutoff; null for a newer customer.}
      - {name: zone_variety, description: Different zones visited so far.}
      - {name: usual_gap_days, description: Mean days from one active day to the next.}
      - {name: overdue_ratio, description: "Days since the last event, over the usual gap."}
      - {name: longest_gap_ratio, description: "Days since the last event, over the longest gap."}
      - {name: gap_spread_days, description: Standard deviation of the gaps between active days.}
      - {name: gap_irregularity, description: "That spread over the usual gap: 0 for clockwork, and about 1 for visits at random."}
      - {name: lapsed_share, description: Share of the tenure in which the last event was over a horizon ago.}
      - {name: active_day_rate, description: "Active days per day, over tenure plus one horizon so that newcomers do not look keen."}
      - {name: recent_rate_short, description: "Active days per day, with the weights of recent_activity_short."}
      - {name: recent_rate, description: "Active days per day, with the weights of recent_activity."}
      - {name: recent_rate_long, description: "Active days per day, with the weights of recent_activity_long."}
      - {name: event_trend_7d_30d, description: "Events a day in the last 7 days, over those in the last 30."}
      - {name: event_trend_30d_90d, description: "Events a day in the last 30 days, over those in the last 90."}
      - {name: mean_session_minutes, description: Mean length of a session.}
      - {name: mean_session_gap_hours, description: Mean time from the end of a session to the next.}
      - {name: night_share, description: "Share of events before 06:00."}
      - {name: morning_share, description: "Share of events from 06:00 to noon."}
      - {name: evening_share, description: "Share of events from 18:00 on."}
      - {name: weekend_share, description: Share of events on Saturday or Sunday.}

  - name: wow_labels
    description: One row per cutoff and customer at risk there.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}

  - name: wow_periods
    description: One row per customer and period in which they were active.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: started_on, description: "{{ doc('churnmart', 'started_on') }}"}
      - {name: ended_on, description: "{{ doc('churnmart', 'ended_on') }}"}
      - {name: amount, description: "{{ doc('churnmart', 'amount') }}"}

  - name: wow_sessions
    description: One row per play session. A gap of more than 30 minutes starts a new one.
    columns:
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: session_number, description: "The session's place among the avatar's, from 1."}
      - {name: started_at, description: The first event.}
      - {name: ended_at, description: The last event.}
      - {name: minutes, description: From the first event to the last.}
      - {name: event_count, description: Snapshots in the session.}
