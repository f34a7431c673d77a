{# A log's aggregates, as a select list over activity_history: its measures', and those of every log.
   One whose name begins with _ only serves the ratios of `events_features`. #}
{% macro activity_features(study, source='events') -%}
    {%- set s, total = churnmart.settings(study), churnmart.total %}
    {%- for name, measure in s.sources[source].measures.items() %}
    {%- if measure == 'number' %}
    {{ total(name ~ '_sum') }} as {{ name }}_sum,
    {{ total(name ~ '_sum', s.active_days) }} as {{ name }}_sum_recent,
    {{ churnmart.mean(name) }} as {{ name }}_mean,
    max({{ name }}_max) as {{ name }}_max,
    {%- elif measure == 'follow_up' %}
    {{ total(name ~ '_count') }} as {{ name }}_count,
    {{ total(name ~ '_count', s.active_days) }} as {{ name }}_count_recent,
    {{ total('row_count') }} - {{ total(name ~ '_count') }} as {{ name }}_pending,
    {{ churnmart.mean(name) }} as {{ name }}_days_mean,
    max({{ name }}_max) as {{ name }}_days_max,
    {%- elif measure is mapping %}
    {{ total(name ~ '_count') }} as {{ name }}_count,
    {{ total(name ~ '_count', s.active_days) }} as {{ name }}_count_recent,
    {%- endif %}
    {%- endfor %}
    {%- for days in [none] + s.window_days %}
    {%- set suffix = '_%dd' % days if days else '' %}
    {{ total('event_count', days) }} as event_count{{ suffix }},
    {{ total('case when event_count > 0 then 1 end', days) }} as active_days{{ suffix }},
    {{ total('session_count', days) }} as session_count{{ suffix }},
    {%- endfor %}
    {%- for habit in ['night', 'morning', 'evening', 'weekend'] %}
    sum({{ habit }}_count) as _{{ habit }}_count,
    {%- endfor %}
    min(case when event_count > 0 then days_ago end) as recency_days,
    max(case when event_count > 0 then days_ago end) as tenure_days,
    -- Whole numbers sum exactly.
    cast(coalesce(sum(case when event_count > 0
        then cast(floor(1e9 * exp(ln(0.5) * days_ago / {{ s.horizon_days }}) + 0.5) as bigint)
    end), 0) as double) / 1e9 as recent_activity,
    {{ total('session_microseconds') }} as _session_microseconds,
    {{ churnmart.microseconds('max(last_event_at)') }} - {{ churnmart.microseconds('min(first_event_at)') }} as _span_microseconds
{%- endmacro %}
