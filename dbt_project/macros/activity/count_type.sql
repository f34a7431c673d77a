{# A customer's events of one type: {{ churnmart.count_type('action', 'login') }} #}
{% macro count_type(column, value) -%}
    count(case when is_activity and {{ column }} = {{ churnmart.text_value(value | string) }} then 1 end)
{%- endmacro %}
