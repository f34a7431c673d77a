-- One row per dated study, cohort, combination of traits, month and kind of fact: the sums of month_facts. Every
-- monthly table is made from these few rows.
with traits as materialized (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.customer_traits(study) }})
    {% endcall %}
),

-- Numbers group far faster than lists.
combinations as materialized (
    select study, traits, row_number() over () as combination from traits group by study, traits
),

numbered as materialized (
    select study, customer_id, period, combination from traits inner join combinations using (study, traits)
),

terms as materialized (
    select *, lead(period, 1, 'infinity') over (partition by study, customer_id order by period) as until_period
    from numbered
    where period is not null
),

-- One whose terms change at the same amount leaves one combination and joins another, without a movement.
switches as (
    select
        terms.study,
        terms.customer_id,
        terms.period,
        unnest([terms.period - interval 1 month, terms.period])::date as as_at,
        unnest([-1, 1]) as customer_change,
        unnest([-periods.amount, periods.amount]) as mrr_change
    from terms
    anti join {{ ref('study_movements') }} using (study, customer_id, period)
    inner join {{ ref('study_periods') }} as periods
        on
            terms.study = periods.study
            and terms.customer_id = periods.customer_id
            and {{ churnmart.holds_at_month_end('periods', 'terms.period') }}
),

customers as (
    select study, customer_id, date_trunc('month', first_seen_on)::date as cohort, first_period, combination
    from {{ ref('study_customers') }}
    left join (select * from numbered where period is null) as fixed using (study, customer_id)
),

facts as (
    select * from {{ ref('month_facts') }}
    union all by name
    select * from switches
),

flows as (
    select
        facts.study,
        cohort,
        first_period,
        coalesce(terms.combination, customers.combination) as combination,
        facts.period,
        as_at,
        movement,
        cause,
        facts.customer_id is null as is_guest,
        sum(customer_change) as customer_change,
        sum(mrr_change) as mrr_change,
        sum(growth) as growth,
        count(came_and_went) as came_and_went,
        count_if(was_seen) as seen,
        sum(revenue) as revenue,
        sum(year_ago_mrr) as year_ago_mrr,
        sum(grown_mrr) as grown_mrr,
        sum(least(year_ago_mrr, grown_mrr)) as kept_mrr
    from facts
    left join customers using (study, customer_id)
    left join terms
        on
            facts.study = terms.study
            and facts.customer_id = terms.customer_id
            and as_at >= terms.period
            and as_at < terms.until_period
    group by all
),

names as (select study, any_value(features) as features from traits group by study)

select * exclude (combination)
from flows
left join names using (study)
left join combinations using (study, combination)
