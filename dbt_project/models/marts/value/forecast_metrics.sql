-- One row per model, past cutoff, period and metric: a forecast made from what was known then, against what followed.
-- A period's latest cutoff is its test.
with ranked as (
    select
        *,
        {{ churnmart.mid_rank('active_probability', 'study, model, as_of, days') }} as active_rank,
        {{ churnmart.mid_rank('expected_revenue', 'study, model, as_of, days') }} as expected_rank,
        {{ churnmart.mid_rank('revenue', 'study, model, as_of, days') }} as revenue_rank
    from {{ ref('forecast_periods') }}
    where purpose = 'test' and customer_id is not null
),

wide as (
    select
        study,
        model,
        as_of,
        days,
        count(*)::double as customers,
        count(*) filter (was_active) as active,
        {{ churnmart.exact_sum('pow(active_probability - was_active::integer, 2)', 12) }}::double / customers
            as active_brier_score,
        (sum(active_rank) filter (was_active) - active * (active + 1) / 2) / nullif(active * (customers - active), 0)
            as active_roc_auc,
        sqrt({{ churnmart.exact_sum('pow(expected_revenue - revenue, 2)') }}::double / count(revenue)) as revenue_rmse,
        {{ churnmart.exact_sum('expected_revenue') }}::double
        / nullif({{ churnmart.exact_sum('revenue') }}::double, 0) as revenue_total_ratio,
        nullif(corr(expected_rank, revenue_rank order by customer_id) filter (revenue is not null), 'nan')
            as revenue_rank_correlation
    from ranked
    group by study, model, as_of, days
),

long as (
    unpivot wide on columns(* exclude (study, model, as_of, days, active)) into name metric value value
)

select
    study,
    model,
    if(as_of = max(as_of) over (partition by study, days), 'test', 'validation') as split,
    (dense_rank() over (partition by study, days order by as_of desc) - 1)::integer as fold,
    as_of,
    days,
    metric,
    value
from long
order by study, days, fold, metric, model
