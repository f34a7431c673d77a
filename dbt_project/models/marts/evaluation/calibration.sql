-- One row per model, split and tenth of the probability scale: what was predicted, and what came.
with bins as (
    select
        study,
        model,
        split,
        least(floor(churn_probability * 10), 9)::integer + 1 as bin,
        count(*) as customers,
        count(*) filter (churned) as churned,
        {{ churnmart.exact_sum('weight') }}::double as weight,
        {{ churnmart.exact_sum('weight * weight') }}::double as squared_weight,
        {{ churnmart.exact_sum('weight * churned::integer') }}::double as churned_weight,
        {{ churnmart.exact_sum('weight * churn_probability', 18) }}::double
        / {{ churnmart.exact_sum('weight') }}::double as mean_probability
    from {{ ref('predictions') }}
    group by all
)

select
    * exclude (weight, squared_weight, churned_weight),
    churned_weight / weight as churn_rate,
    {{ churnmart.wilson('churn_rate', '(weight * weight / squared_weight)', -1) }} as churn_rate_low,
    {{ churnmart.wilson('churn_rate', '(weight * weight / squared_weight)', 1) }} as churn_rate_high
from bins
order by study, model, split, bin
