-- One row per model, split and threshold, in steps of 0.001: what follows from calling every
-- customer whose probability is at or above it.
with priced as (
    select
        *,
        round(churn_probability * 1000) as nearest,
        (nearest - (nearest / 1000 > churn_probability)::integer) / 1000 as threshold,
        churned::integer * coalesce(customer_value, 0) * offer_success_rate - offer_cost as gain
    from {{ ref('predictions') }}
    inner join {{ ref('offers') }} using (study)
),

steps as (
    select
        study,
        model,
        split,
        threshold,
        count(*) filter (churned) as churners,
        count(*) filter (not churned) as stayers,
        count(customer_value) as valued,
        {{ churnmart.exact_sum('gain') }} as gain
    from priced
    group by all
),

running as (
    select
        study,
        model,
        split,
        threshold,
        (sum(churners) over above)::bigint as true_positives,
        (sum(stayers) over above)::bigint as false_positives,
        (sum(churners) over whole)::bigint - true_positives as false_negatives,
        (sum(stayers) over whole)::bigint - false_positives as true_negatives,
        if(sum(valued) over whole > 0, sum(gain) over above, null)::double as profit
    from steps
    window whole as (partition by study, model, split), above as (whole order by threshold desc)
)

select
    * exclude (profit),
    true_positives + false_positives as contacted,
    true_positives / contacted as precision,
    true_positives / nullif(true_positives + false_negatives, 0) as recall,
    false_positives / nullif(false_positives + true_negatives, 0) as false_positive_rate,
    2 * true_positives / (contacted + true_positives + false_negatives) as f1,
    profit
from running
order by study, model, split, threshold
