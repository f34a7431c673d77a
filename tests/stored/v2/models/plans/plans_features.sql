-- One row per cutoff and customer at risk there. Each history holds only what was known before
-- the cutoff, so a line that you add to a select from one is a point-in-time feature too.
with subscription_history as (
    {{ churnmart.subscription_history('plans') }}
),

terms as (
    select
        customer_id,
        as_of,
        churned,
        {{ churnmart.subscription_features('plans') }}
    from subscription_history
    group by customer_id, as_of, churned
)

select *
from {{ churnmart.features('plans') }} as features
