-- One row per dated study, customer and period from the data's end. A period is extrapolated where the history was too
-- short to test a forecast for so long.
{{ config(materialized='view') }}

with tested as (
    select study, max(watched_days) as tested_days
    from {{ ref('forecast_cutoffs') }}
    where is_tested
    group by study
)

select
    study,
    customer_id,
    as_of,
    days,
    active_probability,
    expected_revenue,
    days > coalesce(tested_days, 0) as is_extrapolated,
    is_lapsed
from (
    select study, customer_id, as_of, is_lapsed, unnest(columns(['days', 'active_probability', 'expected_revenue']))
    from {{ ref('forecasts') }}
    where purpose = 'latest' and customer_id is not null
) as periods
left join tested using (study)
