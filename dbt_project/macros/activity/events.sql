{# A log's rows, each with its day, hour, weekday, month and the gap to the customer's previous event:
       {{ churnmart.events('wow', 'snapshots') }}
   `rows` needs customer_id and occurred_at. Where its staging model has a net_amount, a negative one is
   a refund and not activity. #}
{% macro events(study, rows, source='events') %}
{%- set s = churnmart.settings(study) %}
{%- set has_refunds = 'net_amount' in churnmart.column_types(ref(s.sources[source].staging)) and not s.refunds_are_activity %}
{%- set is_activity = 'coalesce(net_amount >= 0, true)' if has_refunds else 'true' %}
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
            partition by customer_id{% if has_refunds %}, {{ is_activity }}{% endif %} order by occurred_at
        ) as gap_microseconds
    from {{ rows }}
    where {{ churnmart.is_chosen('days', 'cast(occurred_at as date)') }}
) as timed
{% endmacro %}
