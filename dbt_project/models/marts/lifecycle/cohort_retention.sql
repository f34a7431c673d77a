-- One row per study, signup month and later month whose outcome is known.
with members as (
    select study, customer_id, date_trunc('month', started_on)::date as cohort
    from {{ ref('study_spells') }}
    where spell_number = 1
),

cohorts as (
    select study, cohort, count(*) as cohort_size
    from members
    group by study, cohort
),

changes as (
    select
        study,
        cohort,
        period,
        count(*) filter (movement in ('new', 'reactivation')) - count(*) filter (movement = 'churn') as change,
        count(*) filter (was_seen) as seen
    from {{ ref('customer_months') }}
    inner join members using (study, customer_id)
    group by all
)

select
    cohorts.study,
    cohorts.cohort,
    date_diff('month', cohorts.cohort, months.period) as age_months,
    cohorts.cohort_size,
    cast(coalesce(sum(changes.change) over ages, 0) as bigint) as customers,
    customers / cohorts.cohort_size as retention,
    first(months.is_warm_up) over ages as is_warm_up,
    if(kind = 'events', coalesce(changes.seen, 0), null) as active_customers,
    active_customers / cohorts.cohort_size as active_share
from cohorts
inner join {{ churnmart.study_settings(kind='text') }} using (study)
inner join {{ ref('study_months') }} as months on cohorts.study = months.study and cohorts.cohort <= months.period
left join changes
    on cohorts.study = changes.study and cohorts.cohort = changes.cohort and months.period = changes.period
window ages as (partition by cohorts.study, cohorts.cohort order by months.period)
qualify months.status != 'partial'
order by all
