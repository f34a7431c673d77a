-- One row per cutoff and account that was paying there.
with history as (
    {{ churnmart.subscription_history('saas') }}
)

select
    customer_id,
    as_of,
    churned,
    -- Half a year of the monthly amount is at stake.
    cast(6 * max(mrr) as double) as customer_value,
    {{ churnmart.subscription_features('saas') }}
from history
group by customer_id, as_of, churned
