{# The low (side -1) or high (side 1) end of Newcombe's 95% interval for one rate less another, each with its rows. #}
{% macro newcombe(rate, n, other, other_n, side) -%}
    {{ rate }} - {{ other }} + {{ side }} * sqrt(
        pow({{ rate }} - {{ churnmart.wilson(rate, n, side) }}, 2) + pow({{ other }} - {{ churnmart.wilson(other, other_n, -side) }}, 2)
    )
{%- endmacro %}
