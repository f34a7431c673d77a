unit_tests:
  - name: a_fold_validates_only_on_what_earlier_outcomes_can_train
    description: >-
      Outcomes take 30 days. January has nothing to train on, February validates, mid-March is not known by the
      test, and April is the test.
    model: forward_folds
    given:
      - input: ref('study_rows')
        format: sql
        rows: |
          select 's' as study, as_of::date as as_of, customer < 10 as churned, null as own_fold, null as own_is_test
          from unnest(['2024-01-01', '2024-02-01', '2024-03-15', '2024-04-01']) as cutoffs (as_of),
            range(20) as customers (customer)
      - input: ref('study_settings')
        rows: [{study: s, settings: '{"gap_days": 0, "horizon_days": 30, "grace_days": 0}'}]
    expect:
      format: csv
      rows: |
        as_of,test_cutoff,fold
        2024-01-01,2024-04-01,
        2024-02-01,2024-04-01,1
        2024-03-15,2024-04-01,
        2024-04-01,2024-04-01,

  - name: customers_are_dealt_to_folds_by_outcome
    description: A third of each outcome is the test, and the rest alternate between two folds.
    model: splits
    given:
      - input: ref('sampled_rows')
        format: csv
        rows: |
          study,customer_id,churned,row_order
          s,a,true,1
          s,b,true,2
          s,c,true,3
          s,d,false,4
          s,e,false,5
          s,f,false,6
      - input: ref('study_settings')
        rows: [{study: s, settings: '{"test_share": 0.34, "folds": 2}'}]
      - {input: ref('forward_folds'), rows: []}
    expect:
      format: csv
      rows: |
        customer_id,fold,split
        a,2,validation
        b,1,validation
        c,0,test
        d,2,validation
        e,1,validation
        f,0,test

  - name: a_movement_compares_month_ends
    description: One customer comes, grows, shrinks, leaves and returns. Another comes and goes within March.
    model: study_movements
    given:
      - input: ref('study_periods')
        format: csv
        rows: |
          study,customer_id,started_on,ended_on,amount
          s,a,2024-01-15,2024-02-10,10
          s,a,2024-02-10,2024-03-31,30
          s,a,2024-03-31,2024-05-01,20
          s,a,2024-07-05,,20
          s,brief,2024-03-02,2024-03-20,50
    expect:
      format: csv
      rows: |
        customer_id,period,movement,mrr_before,mrr_after
        a,2024-01-01,new,0,10
        a,2024-02-01,expansion,10,30
        a,2024-03-01,contraction,30,20
        a,2024-05-01,churn,20,0
        a,2024-07-01,reactivation,0,20
