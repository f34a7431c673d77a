{# A parallel sum of doubles differs in its last bits from run to run. A sum of decimals does not. #}
{% macro exact_sum(value, digits=6) -%}
    sum(cast({{ value }} as decimal(38, {{ digits }})))
{%- endmacro %}
