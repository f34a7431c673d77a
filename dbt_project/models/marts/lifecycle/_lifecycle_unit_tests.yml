unit_tests:
  - name: a_movement_compares_month_ends
    description: One customer comes, grows, shrinks, leaves and returns. Another comes and goes within March.
    model: customer_movements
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
