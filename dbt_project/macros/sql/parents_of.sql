{% macro parents_of(node) %}
    {% set parents = [] %}
    {% for parent in (node.depends_on.nodes if node and node.get('language') == 'sql' else []) if parent != 'model.churnmart.input_files' %}
        {% do parents.append(graph.nodes.get(parent) or graph.sources[parent]) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}
