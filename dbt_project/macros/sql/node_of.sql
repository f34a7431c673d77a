{# The node of dbt's graph that builds a relation; none while dbt parses. #}
{% macro node_of(relation) %}
    {{ return(graph.nodes.values() | selectattr('relation_name', 'eq', relation | string) | first | default(none) if execute else none) }}
{% endmacro %}
