{# The low (side -1) or high (side 1) end of Wilson's 95% interval for a rate seen in n rows. #}
{% macro wilson(rate, n, side) -%}
    {%- set z = churnmart.z95() -%}
    greatest(0, least(1,
        ({{ rate }} + pow({{ z }}, 2) / (2 * {{ n }})
            + {{ side }} * {{ z }} * sqrt({{ rate }} * (1 - {{ rate }}) / {{ n }} + pow({{ z }} / (2 * {{ n }}), 2)))
        / (1 + pow({{ z }}, 2) / {{ n }})
    ))
{%- endmacro %}

{# Half the width of Hanley and McNeil's 95% interval for an AUC. #}
{% macro auc_margin(auc, churners, stayers) -%}
    {{ churnmart.z95() }} * sqrt(greatest(0,
        {{ auc }} * (1 - {{ auc }})
        + ({{ churners }} - 1) * ({{ auc }} / (2 - {{ auc }}) - pow({{ auc }}, 2))
        + ({{ stayers }} - 1) * (2 * pow({{ auc }}, 2) / (1 + {{ auc }}) - pow({{ auc }}, 2))
    ) / nullif({{ churners }} * {{ stayers }}, 0))
{%- endmacro %}

{% macro z95() -%}
    1.959963984540054e0
{%- endmacro %}
