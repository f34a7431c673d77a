{# A digest of the settings that a dated study's labels and features depend on. #}
{% macro definition_id(study, but=none) -%}
    {%- set s, values = churnmart.settings(study), [] -%}
    {%- for name in ['spark_table', 'as_of', 'cutoffs', 'max_cutoffs', 'horizon_days', 'active_days', 'gap_days', 'min_events',
        'window_days', 'session_gap_minutes', 'refunds_are_activity', 'grace_days', 'end_inclusive'] if name != but -%}
        {%- do values.append(s[name]) -%}
    {%- endfor -%}
    {%- for source in s.sources.values() if source.spark_table and not (source.is_outcome and s.spark_table) -%}
        {%- do values.append([source.spark_table, none if but else source.measures]) -%}
    {%- endfor -%}
    {{ local_md5((values + ([] if but else [s.outcome.measures])) | string) }}
{%- endmacro %}
