{# The one stretch of days that a subscription list covers, shaped like activity_calendar.
   Within the grace period before the data's end, an ending may still be undone. #}
{% macro subscription_calendar(study, subscriptions) %}
{%- set s = churnmart.settings(study) %}
with starts as (
    select
        customer_id,
        started_on,
        started_on - lag(started_on) over (order by started_on) > 3650 as follows_stray,
        cume_dist() over (order by started_on) as share_so_far
    from {{ subscriptions }}
),

signups as (
    select started_on as activity_date, count(*) as row_count, cast(started_on as timestamp) as last_event_at
    from starts
    group by customer_id, started_on
),

span as (
    select
        -- A customer of many years is no stray; a start a decade before any other is.
        coalesce(min(started_on) filter (follows_stray and share_so_far < 0.5), min(started_on)) as data_start,
        {% if s.as_of -%}
        date '{{ s.as_of }}'
        {%- else -%}
        -- A few starts long after the rest are booked for the future.
        (select max(activity_date) + 1 from ({{ churnmart.regular_days('signups', none) }}))
        {%- endif %} as data_end
    from starts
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
