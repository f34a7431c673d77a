{# A log's rows, each with its day, hour, weekday, month and the gap to the customer's previous event:
       {{ churnmart.events('wow', 'snapshots') }}
   `rows` needs customer_id and occurred_at. `amount` is SQL for an event's money, which becomes
   net_amount; where that is negative, the row is a refund and not activity. #}
{% macro events(study, rows, amount=none) %}
{%- set s = churnmart.settings(study) %}
{%- set is_activity = 'coalesce(' ~ amount ~ ' >= 0, true)' if amount and not s.refunds_are_activity else 'true' %}
{%- set moment = churnmart.microseconds('occurred_at') %}
select
    *,
    cast(occurred_at as date) as activity_date,
    cast(hour(occurred_at) as integer) as event_hour,
    {{ churnmart.weekday('cast(occurred_at as date)') }} as event_weekday,
    cast(month(occurred_at) as integer) as event_month,
    gap_microseconds / 1e6 as gap_seconds,
    is_activity and coalesce(gap_microseconds > {{ (s.session_gap_minutes * 6e7) | int }}, true) as starts_session
from (
    select
        *,
        {% if amount %}{{ amount }} as net_amount,{% endif %}
        {{ is_activity }} as is_activity,
        {{ moment }} - lag({{ moment }}) over (
            partition by customer_id{{ ', ' ~ is_activity if is_activity != 'true' }} order by occurred_at
        ) as gap_microseconds
    from {{ rows }}
    where {{ churnmart.is_chosen('days', 'cast(occurred_at as date)') }}
) as timed
{% endmacro %}
