{# {id: node} of a node and its ancestors, parents first. They begin at the raw rows, or at what is not a SQL model. #}
{% macro lineage(node, found) %}
    {% for parent in churnmart.parents_of(node) if parent.unique_id not in found %}
        {% do churnmart.lineage(parent, found) %}
    {% endfor %}
    {% do found.update({node.unique_id: node} if node else {}) %}
    {{ return(found) }}
{% endmacro %}
