-- One row per study and month. The customers at either end are counted from the periods, apart from
-- the movements between, so that the test which adds them up can fail.
with movements as (
    select
        study,
        period,
        sum(customer_change) filter (movement = 'new')::bigint as new,
        sum(customer_change) filter (movement = 'reactivation')::bigint as reactivated,
        -sum(customer_change) filter (movement = 'churn')::bigint as churned,
        -sum(customer_change) filter (movement = 'churn' and cause = 'failed_payment')::bigint as failed,
        sum(came_and_went)::bigint as came_and_went,
        count(cause) as causes,
        sum(revenue) as revenue,
        sum(revenue) filter (is_guest) as guest_revenue
    from {{ ref('cohort_flows') }}
    group by study, period
),

known as (select study, sum(causes) > 0 as has_causes, count(revenue) > 0 as has_revenue from movements group by study)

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
    coalesce(movements.came_and_went, 0) as came_and_went,
    if(has_causes, coalesce(movements.failed, 0), null) as churned_by_failed_payment,
    coalesce(movements.churned, 0) - churned_by_failed_payment as churned_by_choice,
    if(has_revenue, coalesce(movements.revenue, 0), null)::double as revenue,
    if(has_revenue, coalesce(movements.guest_revenue, 0), null)::double as guest_revenue
from {{ ref('study_months') }}
left join known using (study)
left join movements using (study, period)
order by study, period
