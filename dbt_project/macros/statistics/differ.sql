{# Whether two rates, each with its rows, are further apart than chance leaves them but for one time in a thousand. #}
{% macro differ(rate, n, other, other_n) -%}
    {%- set pooled %}(({{ rate }}) * {{ n }} + ({{ other }}) * {{ other_n }}) / ({{ n }} + {{ other_n }}){% endset -%}
    abs({{ rate }} - {{ other }}) > 3.29 * sqrt(greatest(0, {{ pooled }} * (1 - {{ pooled }})) * (1 / {{ n }} + 1 / {{ other_n }}))
{%- endmacro %}
