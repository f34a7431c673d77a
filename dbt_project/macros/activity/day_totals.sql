{# The select list that rolls events up to customer-days: its measures' totals, and those of every log.
   Each adds up across days: a session counts on its first day, and its time on the day it passed. #}
{% macro day_totals(study, source='events') -%}
    customer_id,
    activity_date,
    {%- set measures = churnmart.settings(study).sources[source].measures %}
    {%- for name, measure in measures.items() %}
    {%- if measure in ['number', 'follow_up'] %}
    count({{ name }}) as {{ name }}_count,
    {{ churnmart.exact_sum(name) }} as {{ name }}_sum,
    max({{ name }}) as {{ name }}_max,
    {%- elif measure is mapping %}
    {{ churnmart.count_type(measure.column, measure.value) }} as {{ name }}_count,
    {%- endif %}
    {%- endfor %}
    {#- A closing or a payment may come after the log's end, and is no sign that the log still ran. #}
    count({{ 'case when not is_follow_up then 1 end' if 'follow_up' in measures.values() else '*' }}) as row_count,
    {{ churnmart.count_events('true') }} as event_count,
    min(case when is_activity then occurred_at end) as first_event_at,
    max(case when is_activity then occurred_at end) as last_event_at,
    {%- if churnmart.settings(study).sources[source].has_times %}
    count(case when starts_session then 1 end) as session_count,
    cast(sum(in_session_microseconds) as bigint) as session_microseconds,
    {{ churnmart.count_events('event_hour < 6') }} as night_count,
    {{ churnmart.count_events('event_hour between 6 and 11') }} as morning_count,
    {{ churnmart.count_events('event_hour >= 18') }} as evening_count,
    {%- endif %}
    {{ churnmart.count_events('event_weekday >= 6') }} as weekend_count
{%- endmacro %}
