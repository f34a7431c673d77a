{# The one stretch of days that a subscription list covers, shaped like activity_calendar.
   Within the grace period before the data's end, an ending may still be undone. #}
{% macro subscription_calendar(study, subscriptions) %}
{%- set s = churnmart.settings(study) %}
with starts as (
    select
        started_on,
        started_on - lag(started_on) over (order by started_on) > 365 as follows_gap,
        (sum(count(*)) over (order by started_on) - count(*)) / sum(count(*)) over () as share_before
    from {{ subscriptions }}
    group by started_on
),

-- A few starts more than a year away from the rest are stray dates.
body as (
    select
        coalesce(max(started_on) filter (follows_gap and share_before <= 0.01), min(started_on)) as data_start,
        min(started_on) filter (follows_gap and share_before >= 0.95) as strays_from
    from starts
),

span as (
    select
        data_start,
        {% if s.as_of %}date '{{ s.as_of }}'{% else %}max(started_on) + 1{% endif %} as data_end
    from starts cross join body
    where coalesce(started_on < strays_from, true)
    group by data_start
)

select
    data_start as covered_from,
    data_end - {{ s.grace_days }} as covered_until,
    data_start,
    data_start + 1 as warm_up_until,
    data_end,
    false as return_undoes_churn
from span
{% endmacro %}
