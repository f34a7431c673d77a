-- One row per cutoff and customer at risk there. Each history holds only what was known before
-- the cutoff, so a line that you add to a select from one is a point-in-time feature too.
with activity_history as (
    {{ churnmart.activity_history('visits') }}
),

activity as (
    select
        customer_id,
        as_of,
        churned,
        {{ churnmart.activity_features('visits') }}
    from activity_history
    group by customer_id, as_of, churned
)

select *
from {{ churnmart.features('visits') }} as features
