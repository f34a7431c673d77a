-- One row per cutoff and account that was paying there.
with history as (
    {{ churnmart.subscription_history(ref('saas_labels'), ref('saas_subscriptions')) }}
)

select
    customer_id,
    as_of,
    churned,
    -- Half a year of the monthly amount is at stake.
    cast(6 * max(mrr) as double) as customer_value,
    {{ churnmart.newest('plan') }} as plan,
    {{ churnmart.newest('seats') }} as seats,
    {{ churnmart.subscription_features() }}
from history
group by customer_id, as_of, churned
