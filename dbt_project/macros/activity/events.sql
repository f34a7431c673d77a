{# A log's rows, each with its day, hour, weekday, month and the gap to the customer's previous event:
       {{ churnmart.events('wow', 'snapshots') }}
   `rows` needs customer_id and occurred_at. Where its staging model has a net_amount, a negative one is
   a refund and not activity. Neither is a row that `is_follow_up`. #}
{% macro events(study, rows, source='events') %}
{%- set s = churnmart.settings(study) %}
{%- set given = churnmart.column_types(ref(s.sources[source].staging)) %}
{%- set conditions = (['coalesce(net_amount >= 0, true)'] if 'net_amount' in given and not s.refunds_are_activity else [])
    + (['not is_follow_up'] if 'is_follow_up' in given else []) %}
{%- set is_activity = conditions | join(' and ') or 'true' %}
{%- set moment = churnmart.microseconds('occurred_at') %}
select
    *,
    cast(occurred_at as date) as activity_date,
    cast(hour(occurred_at) as integer) as event_hour,
    {{ churnmart.weekday('cast(occurred_at as date)') }} as event_weekday,
    cast(month(occurred_at) as integer) as event_month,
    gap_microseconds / 1e6 as gap_seconds,
    is_activity and coalesce(gap_microseconds > {{ (s.session_gap_minutes * 6e7) | int }}, true) as starts_session,
    case when is_activity and not starts_session then gap_microseconds else 0 end as in_session_microseconds
from (
    select
        *,
        {{ is_activity }} as is_activity,
        {{ moment }} - lag({{ moment }}) over (
            partition by customer_id{% if conditions %}, {{ is_activity }}{% endif %} order by occurred_at
        ) as gap_microseconds
    from {{ rows }}
    where {{ churnmart.is_chosen('days', 'cast(occurred_at as date)') }}
) as timed
{% endmacro %}
