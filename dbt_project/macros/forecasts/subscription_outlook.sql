{# For each customer and cutoff of `pairs`: their contract then, their money in each forecast period, and the days
   until they left or, if they had left, came back. A monthly amount is earned day by day. #}
{% macro subscription_outlook(study, pairs) %}
{%- set periods = ref(study ~ '_periods') %}
with cutoffs as (select distinct as_of, as_of as window_end from {{ pairs }}),

renewals as ({{ churnmart.subscription_renewals(study, 'cutoffs') }}),

spells as ({{ churnmart.spells(periods) }}),

timeline as (
    select
        customer_id,
        as_of,
        not bool_or(coalesce(paid_until >= as_of, true)) filter (started_on < as_of) as is_lapsed,
        cast(arg_max_null(amount, started_on) filter (started_on < as_of) as double) as amount,
        as_of - max(paid_until) filter (started_on < as_of) as recency_days,
        as_of - min(started_on) as tenure_days,
        min(started_on) filter (started_on >= as_of) as next_start,
        {%- for days in churnmart.forecast_days(study) %}
        sum(amount * greatest(0, least(ended_on, as_of + {{ days }}) - greatest(started_on, as_of))) * 12 / 365 as revenue_{{ days }},
        bool_or(started_on < as_of + {{ days }} and coalesce(ended_on >= as_of + {{ days }}, true)) as is_paying_{{ days }},
        {%- endfor %}
    from {{ pairs }}
    inner join {{ periods }} using (customer_id)
    group by customer_id, as_of
)

select
    timeline.* exclude (next_start),
    timeline.as_of - spells.started_on as spell_days,
    spells.spell_number as spells,
    renewals.term_ends_on - timeline.as_of as renews_after,
    renewals.term_months,
    renewals.leaves_on - timeline.as_of as leaves_after,
    if(is_lapsed, next_start, spells.ended_on) - timeline.as_of as changes_after
from timeline
left join renewals using (customer_id, as_of)
asof inner join spells on timeline.customer_id = spells.customer_id and timeline.as_of > spells.started_on
{% endmacro %}
