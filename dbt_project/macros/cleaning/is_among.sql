{# DuckDB plans IN and list_contains as a join, which it runs even for a column that nobody selects.
   A plain function it runs once for each different value. #}
{% macro is_among(value, list) -%}
    list_position({{ list }}, {{ value }}) is not null
{%- endmacro %}
