-- One row per dated study and period: the revenue and the leavers to expect of the customers so far, with 90%
-- intervals. A total misses by chance, by the few leavers that its rates rest on, and by as much as times have
-- changed: that is what the tests missed by beyond the first two. A log starts from two tests that missed by 15%, as
-- public logs do.
{% set z90 = 1.6449 %}

with sums as (
    select
        study,
        purpose,
        as_of,
        days,
        count(customer_id) as customers,
        count(*) filter (not is_lapsed) as active_customers,
        unnest([any_value(revenue_rate_variance), any_value(rate_variance)]) as rate_variance,
        unnest(['revenue', 'leavers']) as measure,
        unnest([
            {{ churnmart.exact_sum('expected_revenue') }},
            {{ churnmart.exact_sum('if(is_lapsed, 0, 1 - active_probability)') }}
        ])::double as expected,
        unnest([{{ churnmart.exact_sum('revenue') }}, count(*) filter (not (is_lapsed or was_active))])::double
            as actual,
        unnest([
            {{ churnmart.exact_sum('revenue_variance') }},
            {{ churnmart.exact_sum('if(is_lapsed, 0, active_probability * (1 - active_probability))') }}
        ])::double as chance_variance,
        unnest([
            {{ churnmart.exact_sum('revenue_slope') }},
            {{ churnmart.exact_sum('active_slope') }}
        ])::double as slope
    from {{ ref('forecast_periods') }}
    where model = 'forecast' and purpose in ('latest', 'test')
    group by study, purpose, as_of, days
),

misses as (
    select
        study,
        measure,
        days,
        max(days) over (partition by study) as longest,
        (pow(actual - expected, 2) - chance_variance) / pow(slope, 2) - rate_variance as excess
    from sums
    where purpose = 'test' and slope > 0
),

-- A period goes by the tests of about its length, or else by the longest.
changes as (
    select
        sums.study,
        sums.measure,
        sums.days,
        if(kind = 'events', 2, 0) as prior_tests,
        (prior_tests * pow(0.15, 2) + greatest(0, sum(excess order by excess)))
        / greatest(1, prior_tests + count(excess)) as change_variance
    from sums
    inner join {{ churnmart.study_settings(kind='text') }} using (study)
    left join misses
        on
            sums.study = misses.study
            and sums.measure = misses.measure
            and misses.days between least(sums.days, misses.longest) / 2.1 and sums.days * 2.1
    where sums.purpose = 'latest'
    group by sums.study, sums.measure, sums.days, kind
),

intervals as (
    select
        *,
        sqrt(chance_variance + pow(slope, 2) * (rate_variance + change_variance)) as error,
        exp(least(3, {{ z90 }} * error / greatest(expected, 1e-9))) as factor
    from sums
    inner join changes using (study, measure, days)
    where purpose = 'latest'
)

select
    study,
    as_of,
    days,
    customers,
    active_customers,
    max(expected) filter (measure = 'revenue') as expected_revenue,
    max(expected / factor) filter (measure = 'revenue') as revenue_low,
    max(expected * factor) filter (measure = 'revenue') as revenue_high,
    max(expected) filter (measure = 'leavers') as expected_leavers,
    max(expected / factor) filter (measure = 'leavers') as leavers_low,
    least(active_customers, max(expected * factor) filter (measure = 'leavers')) as leavers_high,
    is_extrapolated
from intervals
inner join (select distinct study, days, is_extrapolated from {{ ref('customer_forecasts') }}) using (study, days)
group by study, as_of, days, customers, active_customers, is_extrapolated
order by study, days
