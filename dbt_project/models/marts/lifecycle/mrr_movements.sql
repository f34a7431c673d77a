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
    left join {{ ref('customer_movements') }} using (study, period)
    where study in (select study from {{ ref('study_periods') }} where amount is not null)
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
    if(status = 'complete', 1 + (contraction + churn) / nullif(mrr_start, 0), null) as gross_retention
from movements
order by study, period
