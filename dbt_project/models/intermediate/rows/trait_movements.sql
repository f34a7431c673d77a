-- One row per dated study, month and combination of traits: who joined it or left it, and why. The first trait is the
-- time as a customer, which changes after 3 and after 12 months.
with birthdays as (
    select
        study,
        features,
        traits,
        first_period,
        (first_period + to_months(ages.months))::date as period,
        sum(customer_change) as customers,
        sum(mrr_change) as mrr
    from {{ ref('cohort_flows') }}
    cross join (select unnest([3, 12]) as months) as ages
    where as_at < first_period + to_months(ages.months)
    group by all
    having customers != 0
),

flows as (
    select * from {{ ref('cohort_flows') }}
    union all by name
    select
        * exclude (customers, mrr),
        unnest([period - interval 1 month, period])::date as as_at,
        unnest([-customers, customers]) as customer_change,
        unnest([-mrr, mrr]) as mrr_change
    from birthdays
),

sums as (
    select
        study,
        period,
        list_prepend('time_as_customer', features) as features,
        list_prepend(case
            when date_diff('month', first_period, as_at) >= 12 then 'over a year'
            when date_diff('month', first_period, as_at) >= 3 then '3 to 12 months'
            else 'under 3 months'
        end, traits) as traits,
        sum(customer_change) as customer_change,
        sum(mrr_change) as mrr_change,
        -sum(customer_change) filter (movement = 'churn') as churned,
        -sum(customer_change) filter (movement = 'churn' and cause = 'failed_payment') as failed,
        sum(growth) filter (movement = 'expansion') as expansion,
        sum(growth) filter (movement = 'contraction') as contraction,
        sum(growth) filter (movement = 'churn') as churn,
        sum(customer_change) filter (movement = 'new') as new,
        sum(customer_change) filter (movement = 'reactivation') as reactivated,
        sum(came_and_went) as came_and_went,
        sum(growth) filter (movement = 'new') as new_mrr,
        sum(growth) filter (movement = 'reactivation') as reactivation,
        sum(revenue) as revenue,
        sum(revenue) filter (is_guest) as guest_revenue,
        sum(year_ago_mrr) as year_ago_mrr,
        sum(grown_mrr) as grown_mrr,
        sum(kept_mrr) as kept_mrr
    from flows
    semi join {{ ref('study_months') }} using (study, period)
    group by all
)

select
    study,
    period,
    features,
    traits,
    coalesce(columns(* exclude (study, period, features, traits)), 0)::decimal(38, 6)
from sums
