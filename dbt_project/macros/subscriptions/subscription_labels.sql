{# One row per cutoff and customer who was paying on the day before it, with whether they then left
   and with what their merged periods said at that time. #}
{% macro subscription_labels(study) %}
{%- set periods, calendar = ref(study ~ '_periods'), ref(study ~ '_calendar') %}
with cutoffs as ({{ churnmart.cutoffs(study, calendar, 1) }}),

spells as ({{ churnmart.spells(periods) }}),

renewals as ({{ churnmart.subscription_renewals(study, 'cutoffs') }}),

steps as (
    select *, amount - lag(amount) over (partition by customer_id order by started_on) as change
    from {{ periods }}
),

past as (
    select
        steps.customer_id,
        cutoffs.as_of,
        arg_max_null(amount, started_on) as mrr,
        mrr - coalesce(max(amount) filter (
            started_on < as_of - 90 and coalesce(paid_until >= as_of - 90, true)
        ), 0) as mrr_change_90d,
        count(*) filter (change > 0) as upgrade_count,
        count(*) filter (change < 0) as downgrade_count
    from steps
    inner join cutoffs on steps.started_on < cutoffs.as_of
    group by all
    having bool_or(coalesce(paid_until >= as_of, true))
)

select
    past.*,
    case when cutoffs.is_known then coalesce(spells.ended_on < cutoffs.window_end, false) end as churned,
    past.as_of - spells.started_on as spell_days,
    spells.spell_number - 1 as reactivation_count,
    renewals.* exclude (customer_id, as_of, term_ends_on, term_months)
from past
inner join cutoffs using (as_of)
left join renewals using (customer_id, as_of)
inner join spells
    on past.customer_id = spells.customer_id
    and spells.started_on < past.as_of
    and past.as_of <= coalesce(spells.ended_on, past.as_of)
{% endmacro %}
