{# A column of the newest subscription still running: {{ churnmart.newest('plan') }} as plan #}
{% macro newest(column) -%}
    max_by({{ column }}, (started_on, amount, {{ column }})) filter (ended_on is null and not is_free)
{%- endmacro %}
