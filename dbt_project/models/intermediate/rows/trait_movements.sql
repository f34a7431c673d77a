-- One row per dated study, month and combination of traits: who joined it or left it, and why. What happens to a
-- customer counts under the traits that they began the month with, and their arrival and spending under those at its
-- end.
with traits as materialized (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.customer_traits(study) }})
    {% endcall %}
),

-- Windows sort numbers far faster than lists.
combinations as materialized (
    select study, traits, row_number() over () as combination from traits group by study, traits
),

numbered as materialized (
    select study, customer_id, period, combination from traits inner join combinations using (study, traits)
),

arrivals as materialized (
    select study, customer_id, period as first_period from {{ ref('customer_months') }} where movement = 'new'
),

birthdays as (
    select study, customer_id, period
    from (select *, cast(first_period + to_months(unnest([3, 12])) as date) as period from arrivals) as dates
    inner join {{ ref('study_spells') }} using (study, customer_id)
    where started_on < period and coalesce(ended_on > last_day(period), true)
),

months as (
    select study, customer_id, period, max(columns(* exclude (study, customer_id, period)))
    from (
        select * exclude (was_seen, revenue) from {{ ref('customer_months') }} where was_seen is null
        union all by name
        select * from numbered
        union all by name
        select * from birthdays
    )
    group by study, customer_id, period
),

states as materialized (
    select
        * exclude (mrr, combination, first_period),
        coalesce(last_value(movement ignore nulls) over so_far != 'churn', false)::integer as is_active,
        coalesce(last_value(mrr ignore nulls) over so_far, 0) as mrr,
        {{ churnmart.seniority() }} as seniority,
        last_value(combination ignore nulls) over so_far as combination,
        lead(period) over so_far as next_period
    from months
    left join arrivals using (study, customer_id)
    window so_far as (partition by study, customer_id order by period)
),

steps as materialized (
    select
        *,
        lag(seniority) over so_far as seniority_before,
        lag(combination) over so_far as combination_before,
        lag(is_active) over so_far as was_active,
        mrr - lag(mrr, 1, 0) over so_far as growth
    from states
    window so_far as (partition by study, customer_id order by period)
),

-- Each month's payers, beside what they paid twelve months on.
payers as (
    select study, customer_id, seniority, combination, mrr, cast(months.period + interval 12 month as date) as period
    from states
    inner join (select study, period from {{ ref('study_months') }}) as months using (study)
    where mrr > 0 and months.period >= states.period and months.period < coalesce(next_period, 'infinity')
),

paid as (select * from states semi join payers using (study)),

sides as (
    select
        study,
        period,
        seniority_before as seniority,
        combination_before as combination,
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
        seniority,
        combination,
        sum(is_active) as customer_change,
        sum(mrr) as mrr_change,
        count(*) filter (movement = 'new') as new,
        count(*) filter (movement = 'reactivation') as reactivated,
        count(came_and_went) as came_and_went,
        sum(growth) filter (movement = 'new') as new_mrr,
        sum(growth) filter (movement = 'reactivation') as reactivation
    from steps
    group by all
    -- A log's customers have no terms, and so one combination.
    union all by name
    select
        study,
        period,
        {{ churnmart.seniority() }} as seniority,
        combination,
        sum(revenue) as revenue,
        sum(revenue) filter (customer_id is null) as guest_revenue
    from {{ ref('customer_months') }}
    left join arrivals using (study, customer_id)
    left join (select * exclude (period) from numbered) as own using (study, customer_id)
    where revenue is not null
    group by all
    union all by name
    select
        payers.study,
        payers.period,
        payers.seniority,
        payers.combination,
        sum(payers.mrr) as year_ago_mrr,
        sum(later.mrr) as grown_mrr,
        sum(least(payers.mrr, later.mrr)) as kept_mrr
    from payers
    asof inner join paid as later
        on payers.study = later.study and payers.customer_id = later.customer_id and payers.period >= later.period
    group by all
),

names as (select study, any_value(features) as features from traits group by study)

select
    study,
    period,
    list_prepend('time_as_customer', features) as features,
    list_prepend(['under 3 months', '3 to 12 months', 'over a year'][seniority], traits) as traits,
    coalesce(sum(columns(* exclude (study, period, features, traits, seniority, combination))), 0)::decimal(38, 6)
from sides
semi join {{ ref('study_months') }} using (study, period)
left join names using (study)
left join combinations using (study, combination)
group by study, period, features, seniority, combinations.traits
