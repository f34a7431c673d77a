-- One row per customer and day with events. The features add these totals up, so a total
-- must not look at later days.
{{ config(materialized='by_day') }}

select
    {{ churnmart.exact_sum('price * units') }} as spend,
    {{ churnmart.day_totals() }},
    count(net_amount) as net_amount_count,
    {{ churnmart.exact_sum('net_amount') }} as net_amount_sum,
    max(net_amount) as net_amount_max,
    {{ churnmart.count_type('action', "it's {{ odd }}") }} as action_its_odd_count,
    {{ churnmart.count_type('action', 'order') }} as action_order_count,
    {{ churnmart.count_type('action', 'view') }} as action_view_count,
    count(price) as price_count,
    {{ churnmart.exact_sum('price') }} as price_sum,
    max(price) as price_max,
    count(units) as units_count,
    {{ churnmart.exact_sum('units') }} as units_sum,
    max(units) as units_max
from {{ ref('shop_events') }}
group by customer_id, activity_date
