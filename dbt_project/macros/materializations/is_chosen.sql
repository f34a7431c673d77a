{# True, except while by_day narrows the views below it to some `parts` or `days`. #}
{% macro is_chosen(what, value) -%}
    {%- if target.type == 'duckdb' -%}
        (getvariable('churnmart_{{ what }}') is null or list_contains(getvariable('churnmart_{{ what }}'), {{ value }}))
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
