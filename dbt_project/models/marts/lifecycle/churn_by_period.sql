-- One row per study and month. The customers at either end are counted from the periods, apart from
-- the movements between, so that the test which adds them up can fail.
with causes as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.ending_causes(study) }})
    {% endcall %}
),

money as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.monthly_revenue(study) }})
    {% endcall %}
),

told as (select distinct study from causes),

priced as (select distinct study from money),

movements as (
    select
        study,
        period,
        count(*) filter (movement = 'new') as new,
        count(*) filter (movement = 'reactivation') as reactivated,
        count(*) filter (movement = 'churn') as churned,
        count(*) filter (movement = 'churn' and cause = 'failed_payment') as failed
    from {{ ref('customer_movements') }}
    left join causes using (study, customer_id, period)
    group by study, period
),

-- Those who arrive and leave between two month ends are in no movement.
passing as (
    select study, date_trunc('month', started_on)::date as period, count(distinct customer_id) as came_and_went
    from {{ ref('study_spells') }}
    where ended_on <= last_day(started_on)
    group by all
)

select
    study,
    period,
    status,
    coalesce(lag(month_end_customers) over (partition by study order by period), 0) as customers_start,
    coalesce(movements.new, 0) as new,
    coalesce(movements.reactivated, 0) as reactivated,
    coalesce(movements.churned, 0) as churned,
    month_end_customers as customers_end,
    if(status = 'complete', coalesce(movements.churned, 0) / nullif(customers_start, 0), null) as churn_rate,
    coalesce(passing.came_and_went, 0) as came_and_went,
    if(told.study is null, null, coalesce(movements.failed, 0)) as churned_by_failed_payment,
    coalesce(movements.churned, 0) - churned_by_failed_payment as churned_by_choice,
    if(priced.study is null, null, coalesce(money.revenue, 0))::double as revenue,
    if(priced.study is null, null, coalesce(money.guest_revenue, 0))::double as guest_revenue
from {{ ref('study_months') }}
left join told using (study)
left join priced using (study)
left join money using (study, period)
left join movements using (study, period)
left join passing using (study, period)
order by study, period
