-- One row per model, split and tenth of the probability scale: what was predicted, and what came.
with bins as (
    select
        study,
        model,
        split,
        least(floor(churn_probability * 10), 9)::integer + 1 as bin,
        count(*) as customers,
        count(*) filter (churned) as churned,
        {{ churnmart.exact_sum('churn_probability', 18) }}::double / count(*) as mean_probability
    from {{ ref('predictions') }}
    group by all
)

select
    *,
    churned / customers as churn_rate,
    {{ churnmart.wilson('churn_rate', 'customers', -1) }} as churn_rate_low,
    {{ churnmart.wilson('churn_rate', 'customers', 1) }} as churn_rate_high
from bins
order by study, model, split, bin
