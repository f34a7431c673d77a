-- One row per cutoff and customer at risk there. Each history holds only what was known before
-- the cutoff, so a line that you add to a select from one is a point-in-time feature too.
{% set days = churnmart.settings('shop').active_days %}

with activity_history as (
    {{ churnmart.activity_history(
        ref('shop_labels'), ref('shop_days'), ref('shop_calendar')
    ) }}
),

activity as (
    select
        customer_id,
        as_of,
        churned,
        {{ churnmart.spend_per_horizon('shop', 'net_amount_sum') }} as customer_value,
        {{ churnmart.total('net_amount_sum') }} as net_amount_sum,
        {{ churnmart.total('net_amount_sum', days) }} as net_amount_sum_recent,
        {{ churnmart.mean('net_amount') }} as net_amount_mean,
        max(net_amount_max) as net_amount_max,
        {{ churnmart.total('action_its_odd_count') }} as action_its_odd_count,
        {{ churnmart.total('action_its_odd_count', days) }} as action_its_odd_count_recent,
        {{ churnmart.total('action_order_count') }} as action_order_count,
        {{ churnmart.total('action_order_count', days) }} as action_order_count_recent,
        {{ churnmart.total('action_view_count') }} as action_view_count,
        {{ churnmart.total('action_view_count', days) }} as action_view_count_recent,
        {{ churnmart.total('price_sum') }} as price_sum,
        {{ churnmart.total('price_sum', days) }} as price_sum_recent,
        {{ churnmart.mean('price') }} as price_mean,
        max(price_max) as price_max,
        {{ churnmart.total('units_sum') }} as units_sum,
        {{ churnmart.total('units_sum', days) }} as units_sum_recent,
        {{ churnmart.mean('units') }} as units_mean,
        {{ churnmart.total('spend', days=7) }} as spend_7d,
        max({{ churnmart.within('spend', days=7) }}) as best_day_7d,
        {{ churnmart.mean('price', days=7) }} as price_7d,
        {{ churnmart.activity_features('shop') }}
    from activity_history
    group by customer_id, as_of, churned
)

select *, activity.spend_7d / recency_days as pace
from activity
left join {{ churnmart.variety(
    'action', 'action_variety', ref('shop_labels'), ref('shop_day_values'), ref('shop_calendar')
) }} using (customer_id, as_of)
