unit_tests:
  - name: a_label_needs_its_whole_window
    description: >-
      With 10 active days and a horizon of 10, at the cutoff of 21 January: `back` returns on the window's last day,
      `gone` a day too late, and `early` was last seen a day before the active window.
    model: wow_labels
    overrides:
      vars:
        churn_studies: &ten_days
          wow: {kind: events, horizon_days: 10, cutoffs: ["2024-01-21", "2024-01-25"]}
    given:
      - input: ref('wow_days')
        format: csv
        rows: |
          customer_id,activity_date,event_count
          back,2024-01-11,1
          back,2024-01-30,1
          gone,2024-01-20,1
          gone,2024-01-31,1
          early,2024-01-10,1
      - input: ref('wow_calendar')
        format: csv
        rows: |
          covered_from,covered_until,resumed_on,skipped_days,data_start,last_event_date,data_end
          2024-01-01,2024-02-01,2024-02-01,0,2024-01-01,2024-01-31,2024-02-01
    expect:
      format: csv
      rows: |
        customer_id,as_of,churned
        back,2024-01-21,false
        gone,2024-01-21,true
        gone,2024-01-25,
        back,2024-02-01,
        gone,2024-02-01,

  - name: an_outage_parts_the_calendar
    description: Twenty customers come daily, but not from 21 to 30 January. One row from 1970 is a stray.
    model: wow_calendar
    overrides: {vars: {churn_studies: *ten_days}}
    given:
      - input: ref('wow_days')
        format: sql
        rows: |
          select customer::varchar as customer_id, date '2024-01-01' + day::integer as activity_date,
            1 as row_count, activity_date + interval 20 hours as last_event_at
          from range(20) as customers (customer), range(40) as days (day)
          where day not between 20 and 29
          union all select '0', date '1970-01-01', 1, timestamp '1970-01-01'
    expect:
      format: csv
      rows: |
        covered_from,covered_until,resumed_on,skipped_days,stray_rows
        2024-01-01,2024-01-21,2024-01-31,0,1
        2024-01-31,2024-02-10,2024-02-10,10,1
