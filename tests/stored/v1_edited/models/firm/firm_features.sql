-- One row per cutoff and customer at risk there. Each history holds only what was known before
-- the cutoff, so a line that you add to a select from one is a point-in-time feature too.
{% set days = churnmart.settings('firm').active_days %}

with subscription_history as (
    {{ churnmart.subscription_history(ref('firm_labels'), ref('firm_subscriptions')) }}
),

terms as (
    select
        customer_id,
        as_of,
        churned,
        cast(12 * max(mrr) as double) as customer_value,
        {{ churnmart.newest('plan') }} as plan,
        {{ churnmart.subscription_features() }}
    from subscription_history
    group by customer_id, as_of, churned
),

logged as (
    {{ churnmart.with_known_usage('firm', ref('firm_labels'), ref('firm_usage_calendar')) }}
),

activity_history as (
    {{ churnmart.activity_history(
        'logged', ref('firm_days'), ref('firm_usage_calendar'), keep_silent=true
    ) }}
),

activity as (
    select
        customer_id,
        as_of,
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
        max(units_max) as units_max,
        {{ churnmart.activity_features('firm') }}
    from activity_history
    group by customer_id, as_of, churned
)

select *
from terms
left join activity using (customer_id, as_of)
left join {{ churnmart.variety(
    'action', 'action_variety', 'logged', ref('firm_day_values'), ref('firm_usage_calendar')
) }} using (customer_id, as_of)
left join {{ ref('firm_attributes') }} using (customer_id)
