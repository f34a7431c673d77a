{# A column of the staging model's source, which is aliased `raw`. #}
{% macro cell(column) -%}
    raw.{{ churnmart.identifier(column) }}
{%- endmacro %}
