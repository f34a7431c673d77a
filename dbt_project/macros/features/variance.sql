{# Its sample variance, where the days have <column>_square_sum as well. #}
{% macro variance(column, days=none) -%}
    {%- set n, sum = churnmart.total(column ~ '_count', days), churnmart.total(column ~ '_sum', days) -%}
    (({{ n }} * {{ churnmart.total(column ~ '_square_sum', days) }} - pow({{ sum }}, 2)) / nullif({{ n }} * ({{ n }} - 1), 0))
{%- endmacro %}
