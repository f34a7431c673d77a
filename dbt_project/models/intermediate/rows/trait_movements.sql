-- One row per dated study, month and combination of traits: who joined it or left it, and why. What happens to a customer
-- counts under the traits that they began the month with, and their arrival and spending under those at its end.
with traits as materialized (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.customer_traits(study) }})
    {% endcall %}
),

birthdays as (
    select study, customer_id, cast(period + to_months(unnest([3, 12])) as date) as period
    from {{ ref('customer_months') }}
    where movement = 'new'
),

months as (
    select study, customer_id, period, max(columns(* exclude (study, customer_id, period)))
    from (
        select * exclude (was_seen) from {{ ref('customer_months') }}
        union all by name
        select * exclude (features) from traits
        union all by name
        select * from birthdays
    )
    group by study, customer_id, period
),

states as materialized (
    select
        * exclude (mrr, traits),
        coalesce(last_value(movement ignore nulls) over so_far != 'churn', false)::integer as is_active,
        coalesce(last_value(mrr ignore nulls) over so_far, 0) as mrr,
        date_diff('month', min(period) filter (movement = 'new') over so_far, period) as age,
        list_prepend(
            case when age >= 12 then 'over a year' when age >= 3 then '3 to 12 months' else 'under 3 months' end,
            last_value(traits ignore nulls) over so_far
        ) as traits,
        lead(period) over so_far as next_period
    from months
    window so_far as (partition by study, customer_id order by period)
),

steps as (
    select
        *,
        lag(traits) over so_far as traits_before,
        lag(is_active) over so_far as was_active,
        mrr - lag(mrr, 1, 0) over so_far as growth
    from states
    window so_far as (partition by study, customer_id order by period)
),

-- Each month's payers, beside what they paid twelve months on.
payers as (
    select study, customer_id, traits, mrr, cast(months.period + interval 12 month as date) as period
    from states
    inner join (select study, period from {{ ref('study_months') }}) as months using (study)
    where mrr > 0 and months.period >= states.period and months.period < coalesce(next_period, 'infinity')
),

sides as (
    select
        study,
        period,
        traits_before as traits,
        -count(*) as customer_change,
        -sum(mrr - growth) as mrr_change,
        count(*) filter (movement = 'churn') as churned,
        count(*) filter (movement = 'churn' and cause = 'failed_payment') as failed,
        sum(growth) filter (movement = 'expansion') as expansion,
        sum(growth) filter (movement = 'contraction') as contraction,
        sum(growth) filter (movement = 'churn') as churn
    from steps
    where was_active = 1
    group by all
    union all by name
    select
        study,
        period,
        traits,
        sum(is_active) as customer_change,
        sum(mrr) as mrr_change,
        count(*) filter (movement = 'new') as new,
        count(*) filter (movement = 'reactivation') as reactivated,
        count(came_and_went) as came_and_went,
        sum(growth) filter (movement = 'new') as new_mrr,
        sum(growth) filter (movement = 'reactivation') as reactivation,
        sum(revenue) as revenue,
        sum(revenue) filter (customer_id is null) as guest_revenue
    from steps
    group by all
    union all by name
    select
        payers.study,
        payers.period,
        payers.traits,
        sum(payers.mrr) as year_ago_mrr,
        sum(later.mrr) as grown_mrr,
        sum(least(payers.mrr, later.mrr)) as kept_mrr
    from payers
    asof inner join (select * from states semi join payers using (study)) as later
        on payers.study = later.study and payers.customer_id = later.customer_id and payers.period >= later.period
    group by all
),

names as (select study, any_value(features) as features from traits group by study)

select
    study,
    period,
    list_prepend('time_as_customer', features) as features,
    traits,
    coalesce(sum(columns(* exclude (study, period, features, traits))), 0)::decimal(38, 6)
from sides
semi join {{ ref('study_months') }} using (study, period)
left join names using (study)
group by study, period, features, traits
