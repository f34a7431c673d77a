-- One row per study, signup month and later month whose outcome is known.
with cohorts as (
    select study, date_trunc('month', first_seen_on)::date as cohort, count(*) as cohort_size
    from {{ ref('study_customers') }}
    group by all
),

changes as (
    select study, cohort, period, sum(customer_change) as change, sum(seen)::bigint as seen
    from {{ ref('cohort_flows') }}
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
