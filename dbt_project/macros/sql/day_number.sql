{% macro day_number(day) -%}
    {{ churnmart.days_between("date '1970-01-01'", day) }}
{%- endmacro %}
