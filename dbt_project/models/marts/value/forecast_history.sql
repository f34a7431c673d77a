-- One row per dated study, day that a build forecast from, and period. Each is judged once, when its outcome arrives.
-- A later build with the same end replaces an earlier one.
with outcomes as (
    select
        study,
        as_of,
        days,
        count(*) as customers_found,
        {{ churnmart.exact_sum('revenue') }}::double as revenue,
        count(*) filter (not (is_lapsed or was_active)) as leavers
    from {{ ref('forecast_periods') }}
    where purpose = 'due'
    group by study, as_of, days
),

-- An export that has dropped its oldest rows, or another one altogether, has other customers than were forecast.
judged as (
    select
        stored.* exclude (customers_found, revenue, leavers),
        coalesce(stored.customers_found, outcomes.customers_found) as customers_found,
        abs(outcomes.customers_found / stored.customers - 1) <= 0.05 as is_comparable,
        coalesce(stored.revenue, if(is_comparable and stored.customers_found is null, outcomes.revenue, null))
            as revenue,
        coalesce(stored.leavers, if(is_comparable and stored.customers_found is null, outcomes.leavers, null))
            as leavers
    from {{ ref('stored_forecasts') }} as stored
    left join outcomes using (study, as_of, days)
    anti join {{ ref('forecast_totals') }} using (study, as_of)
),

history as (
    select * exclude (is_comparable) from judged
    union all by name
    select * from {{ ref('forecast_totals') }}
)

select
    *,
    revenue between revenue_low and revenue_high as is_revenue_within,
    leavers between leavers_low and leavers_high as are_leavers_within
from history
order by study, as_of, days
