{# A log's rows, each with its day, hour, weekday, month and the gap to the customer's previous event:
       {{ churnmart.events('wow', 'snapshots', ref('wow_calendar')) }}
   `rows` needs customer_id and occurred_at; those with stray dates are left out.
   Where `amount` names a column, a row with a negative
   one is a refund and not activity. #}
{% macro events(study, rows, calendar, amount=none) %}
{%- set s = churnmart.settings(study) %}
{%- set is_activity = 'coalesce(' ~ amount ~ ' >= 0, true)' if amount and not s.refunds_are_activity else 'true' %}
{%- set moment = churnmart.microseconds('occurred_at') %}
select
    *,
    is_activity and coalesce(gap_seconds > {{ s.session_gap_minutes }} * 60, true) as starts_session
from (
    select
        *,
        {{ is_activity }} as is_activity,
        cast(occurred_at as date) as activity_date,
        cast(hour(occurred_at) as integer) as event_hour,
        {{ churnmart.weekday('cast(occurred_at as date)') }} as event_weekday,
        cast(month(occurred_at) as integer) as event_month,
        ({{ moment }} - lag({{ moment }}) over (
            partition by customer_id{{ ', ' ~ is_activity if is_activity != 'true' }} order by occurred_at
        )) / 1e6 as gap_seconds
    from {{ rows }}
    where cast(occurred_at as date)
        between (select min(data_start) from {{ calendar }}) and (select min(last_event_date) from {{ calendar }})
) as timed
{% endmacro %}
