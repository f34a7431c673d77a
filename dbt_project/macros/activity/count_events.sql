{% macro count_events(condition) -%}
    count(case when is_activity and {{ condition }} then 1 end)
{%- endmacro %}
