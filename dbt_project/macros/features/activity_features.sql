{# A log's aggregates, as a select list over activity_history: its measures', and those of every log.
   One whose name begins with _ only serves the ratios of `events_features`. #}
{% macro activity_features(study, source='events') -%}
    {%- set s, total = churnmart.settings(study), churnmart.total %}
    {%- set has_times = s.sources[source].has_times %}
    {%- for name, measure in s.sources[source].measures.items() %}
    {%- if measure == 'number' %}
    {{ total(name ~ '_sum') }} as {{ name }}_sum,
    {{ total(name ~ '_sum', s.active_days) }} as {{ name }}_sum_recent,
    {{ churnmart.mean(name) }} as {{ name }}_mean,
    max({{ name }}_max) as {{ name }}_max,
    {%- if name == 'net_amount' %}
    {{ churnmart.decayed('net_amount_sum', s.horizon_days) }} as _net_amount_decayed,
    cast(max_by(net_amount_sum, case when event_count > 0 and net_amount_sum is not null then activity_date end) as double)
        as net_amount_last,
    {%- endif %}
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
    {%- if has_times %}
    {{ total('session_count', days) }} as session_count{{ suffix }},
    {%- endif %}
    {%- endfor %}
    {%- if has_times %}
    {%- for habit in ['night', 'morning', 'evening'] %}
    sum({{ habit }}_count) as _{{ habit }}_count,
    {%- endfor %}
    {{ total('session_microseconds') }} as _session_microseconds,
    {{ churnmart.microseconds('max(last_event_at)') }} - {{ churnmart.microseconds('min(first_event_at)') }} as _span_microseconds,
    {%- endif %}
    sum(weekend_count) as _weekend_count,
    min(case when event_count > 0 then days_ago end) as recency_days,
    max(case when event_count > 0 then days_ago end) as tenure_days,
    {%- for suffix, half_life_days in churnmart.half_lives(s.horizon_days).items() %}
    {{ churnmart.decayed('sign(event_count)', half_life_days, 9) }} as recent_activity{{ suffix }},
    {%- endfor %}
    max(days_since_visit) as longest_gap_days,
    max_by(days_since_visit, case when event_count > 0 then activity_date end) as last_gap_days,
    {{ total('days_since_visit * days_since_visit') }} as _squared_gaps,
    {{ total('case when days_since_visit > %d then days_since_visit - %d end' % (s.horizon_days, s.horizon_days)) }} as _lapsed_days,
    case when max(days_ago) >= 365
        then {{ total('case when event_count > 0 and days_ago > %d then 1 end' % (365 - s.horizon_days), 365) }}
    end as active_days_year_ago
{%- endmacro %}
