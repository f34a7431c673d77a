{# The select list that rolls events up to customer-days. Every total adds up across days: a session
   counts on its first day, and its time on the day it passed. #}
{% macro day_totals() -%}
    customer_id,
    activity_date,
    count(*) as row_count,
    {{ churnmart.count_events('true') }} as event_count,
    min(case when is_activity then occurred_at end) as first_event_at,
    max(case when is_activity then occurred_at end) as last_event_at,
    count(case when starts_session then 1 end) as session_count,
    cast(sum(case when is_activity and not starts_session then gap_microseconds else 0 end) as bigint)
        as session_microseconds,
    {{ churnmart.count_events('event_hour < 6') }} as night_count,
    {{ churnmart.count_events('event_hour between 6 and 11') }} as morning_count,
    {{ churnmart.count_events('event_hour >= 18') }} as evening_count,
    {{ churnmart.count_events('event_weekday >= 6') }} as weekend_count
{%- endmacro %}

{% macro count_events(condition) -%}
    count(case when is_activity and {{ condition }} then 1 end)
{%- endmacro %}

{# A customer's events of one type: {{ churnmart.count_type('action', 'login') }} #}
{% macro count_type(column, value) -%}
    {{ churnmart.count_events(column ~ ' = ' ~ adapter.dispatch('text_value', 'churnmart')(value)) }}
{%- endmacro %}

{% macro default__text_value(text) -%}
    {{ churnmart.literal(text) }}
{%- endmacro %}
