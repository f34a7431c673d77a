{# The low (side -1) or high (side 1) end of Wilson's 95% interval for a rate seen in n rows. #}
{% macro wilson(rate, n, side) -%}
    {%- set z = churnmart.z95() -%}
    greatest(0, least(1,
        ({{ rate }} + pow({{ z }}, 2) / (2 * {{ n }})
            + {{ side }} * {{ z }} * sqrt({{ rate }} * (1 - {{ rate }}) / {{ n }} + pow({{ z }} / (2 * {{ n }}), 2)))
        / (1 + pow({{ z }}, 2) / {{ n }})
    ))
{%- endmacro %}
