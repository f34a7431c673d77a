-- One row per dated study, customer and period from the data's end. A period is extrapolated where the history was too
-- short to test a forecast for so long, or to tell whether the peak that it ends on is a season.
{{ config(materialized='view') }}

with tested as (
    select study, max(watched_days) as tested_days
    from {{ ref('forecast_cutoffs') }}
    where is_tested
    group by study
),

peaks as (
    select study, bool_or(is_at_peak[1]) as is_at_peak
    from {{ ref('forecasts') }}
    where purpose = 'latest' and customer_id is null
    group by study
)

select
    study,
    customer_id,
    as_of,
    days,
    active_probability,
    expected_revenue,
    days > coalesce(tested_days, 0) or is_at_peak as is_extrapolated,
    is_lapsed
from (
    select study, customer_id, as_of, is_lapsed, unnest(columns(['days', 'active_probability', 'expected_revenue']))
    from {{ ref('forecasts') }}
    where purpose = 'latest' and customer_id is not null
) as periods
inner join peaks using (study)
left join tested using (study)
