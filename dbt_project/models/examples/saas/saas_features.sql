-- One row per cutoff and account that was paying there.
with history as (
    {{ churnmart.subscription_history('saas') }}
)

select
    customer_id,
    as_of,
    churned,
    {{ churnmart.subscription_features('saas') }}
from history
group by customer_id, as_of, churned
