-- One row per model, split and tenth of the rows, the riskiest first. A hash breaks ties, since
-- ids may themselves be in order of churn.
with ranked as (
    select
        *,
        ntile(10) over (
            partition by study, model, split
            order by churn_probability desc, md5_number_lower(customer_id) asc, as_of asc
        ) as decile
    from {{ ref('predictions') }}
),

deciles as (
    select
        study,
        model,
        split,
        decile::integer as decile,
        count(*) as customers,
        count(*) filter (churned) as churned,
        {{ churnmart.exact_sum('churn_probability', 18) }}::double / count(*) as mean_probability
    from ranked
    group by all
)

select
    * exclude (mean_probability),
    churned / customers as churn_rate,
    churn_rate * sum(customers) over whole / nullif(sum(churned) over whole, 0) as lift,
    sum(churned) over so_far / nullif(sum(churned) over whole, 0) as cumulative_recall,
    cumulative_recall * sum(customers) over whole / sum(customers) over so_far as cumulative_lift,
    mean_probability
from deciles
window whole as (partition by study, model, split), so_far as (whole order by decile)
order by study, model, split, decile
