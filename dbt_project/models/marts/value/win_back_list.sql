-- One row per lapsed customer, by the revenue to expect of them, or else by their chance of being back.
{{ config(materialized='view') }}

select
    study,
    row_number() over (partition by study order by expected_revenue desc, active_probability desc, customer_id asc)
        as win_back_rank,
    customer_id,
    customers.lapsed_on,
    days,
    active_probability as return_probability,
    expected_revenue,
    worth.customer_value,
    is_extrapolated
from {{ ref('customer_forecasts') }} as forecasts
inner join {{ churnmart.study_settings(value_days='integer') }} using (study)
left join (select * from {{ ref('customer_values') }} where is_lapsed) as worth using (study, customer_id)
inner join {{ ref('study_customers') }} as customers using (study, customer_id)
-- One who is merely short of min_events has not left.
where forecasts.is_lapsed and customers.lapsed_on is not null and days = value_days
order by study, win_back_rank
