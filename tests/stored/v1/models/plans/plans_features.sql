-- One row per cutoff and customer at risk there. Each history holds only what was known before
-- the cutoff, so a line that you add to a select from one is a point-in-time feature too.

with subscription_history as (
    {{ churnmart.subscription_history(ref('plans_labels'), ref('plans_subscriptions')) }}
),

terms as (
    select
        customer_id,
        as_of,
        churned,
        cast(max(mrr) as double) as customer_value,
        {{ churnmart.newest('plan') }} as plan,
        {{ churnmart.newest('seats') }} as seats,
        {{ churnmart.subscription_features() }}
    from subscription_history
    group by customer_id, as_of, churned
)

select *
from terms
