-- One row per lapsed customer, by the revenue to expect of them, or else by their chance of being back.
{{ config(materialized='view') }}

-- One who is merely short of min_events has not left.
with lapses as (
    select study, customer_id, max(ended_on) as lapsed_on
    from {{ ref('study_spells') }}
    group by study, customer_id
    having count(ended_on) = count(*)
)

select
    study,
    row_number() over (partition by study order by expected_revenue desc, active_probability desc, customer_id asc)
        as win_back_rank,
    customer_id,
    lapses.lapsed_on,
    days,
    active_probability as return_probability,
    expected_revenue,
    worth.customer_value,
    is_extrapolated
from {{ ref('customer_forecasts') }} as forecasts
inner join {{ churnmart.study_settings(value_days='integer') }} using (study)
left join (select * from {{ ref('customer_values') }} where is_lapsed) as worth using (study, customer_id)
inner join lapses using (study, customer_id)
where forecasts.is_lapsed and days = value_days
order by study, win_back_rank
