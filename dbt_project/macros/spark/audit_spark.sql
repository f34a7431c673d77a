{# What <study>_columns would say of a study that Spark built: its strays and outages. Stops the
   build where Spark ran with other settings than today's. #}
{% macro audit_spark(study, calendar) %}
select
    * replace (case
        when (select min(definition_id) from {{ calendar }}) = '{{ churnmart.definition_id(study) }}' then issues
        else error('Study {{ study }}: its settings have changed since Spark built it. Build it with --target spark again.')
    end as issues),
    'event time' as source_name,
    null as note,
    null as is_read,
    null as missing,
    null as distinct_values,
    null as input_rows,
    null as unreadable_share
from ({{ churnmart.audit_calendar(calendar) }})
{% endmacro %}

{# A digest of the settings that a dated study's labels and features depend on. #}
{% macro definition_id(study, but=none) -%}
    {%- set s, values = churnmart.settings(study), [] -%}
    {%- for name in ['spark_table', 'as_of', 'cutoffs', 'max_cutoffs', 'horizon_days', 'active_days', 'gap_days',
        'min_events', 'window_days', 'session_gap_minutes', 'refunds_are_activity', 'grace_days', 'end_inclusive']
        if name != but -%}
        {%- do values.append(s[name]) -%}
    {%- endfor -%}
    {{ local_md5(values | string) }}
{%- endmacro %}
