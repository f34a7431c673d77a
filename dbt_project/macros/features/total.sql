{# A day total, summed over the last `days` days or the whole history:
       {{ churnmart.total('amount', days=30) }} as amount_30d #}
{% macro total(column, days=none) -%}
    cast(coalesce(sum({{ churnmart.within(column, days) }}), 0) as double)
{%- endmacro %}
