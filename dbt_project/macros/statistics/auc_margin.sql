{# Half the width of Hanley and McNeil's 95% interval for an AUC. #}
{% macro auc_margin(auc, churners, stayers) -%}
    {{ churnmart.z95() }} * sqrt(greatest(0,
        {{ auc }} * (1 - {{ auc }})
        + ({{ churners }} - 1) * ({{ auc }} / (2 - {{ auc }}) - pow({{ auc }}, 2))
        + ({{ stayers }} - 1) * (2 * pow({{ auc }}, 2) / (1 + {{ auc }}) - pow({{ auc }}, 2))
    ) / nullif({{ churners }} * {{ stayers }}, 0))
{%- endmacro %}
