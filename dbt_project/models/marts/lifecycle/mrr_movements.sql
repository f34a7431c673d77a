-- One row per study with amounts and month: how its monthly recurring revenue moved.
with movements as (
    select
        study,
        period,
        {% for movement in ['new', 'reactivation', 'expansion', 'contraction', 'churn'] %}
            coalesce(
                {{ churnmart.exact_sum('mrr_after - mrr_before') }} filter (movement = '{{ movement }}'), 0
            )::double as {{ movement }},
        {% endfor %}
        any_value(status) as status,
        any_value(month_end_mrr) as mrr_end
    from {{ ref('study_months') }}
    left join {{ ref('study_movements') }} using (study, period)
    where study in (select study from {{ ref('study_periods') }} where amount is not null)
    group by study, period
),

-- Of those who paid twelve months before. Gross counts nobody for more than they paid then.
years as (
    select
        study,
        period,
        sum(grown_mrr) / nullif(sum(year_ago_mrr), 0) as net,
        sum(kept_mrr) / nullif(sum(year_ago_mrr), 0) as gross
    from {{ ref('trait_movements') }}
    group by study, period
)

select
    study,
    period,
    status,
    coalesce(lag(mrr_end) over (partition by study order by period), 0) as mrr_start,
    new,
    reactivation,
    expansion,
    contraction,
    churn,
    mrr_end,
    if(status = 'complete', 1 + (expansion + contraction + churn) / nullif(mrr_start, 0), null) as net_retention,
    if(status = 'complete', 1 + (contraction + churn) / nullif(mrr_start, 0), null) as gross_retention,
    if(count(*) filter (status = 'complete') over last_year = 12, years.net, null) as net_retention_12m,
    if(net_retention_12m is null, null, years.gross) as gross_retention_12m
from movements
left join years using (study, period)
window last_year as (partition by study order by period rows 11 preceding)
order by study, period
