{# Whether this command runs every model from the settings and files to the published tables. One
   that left some out would publish new figures beside old ones. #}
{% macro is_whole_build() %}
    {% set needed = [] %}
    {% for node in (graph.nodes.values() if execute else []) if node.name == 'publication' and node.package_name == 'churnmart' %}
        {% do churnmart.collect_dependants(node, needed, []) %}
    {% endfor %}
    {{ return(not needed | reject('in', selected_resources) | list) }}
{% endmacro %}

{# Adds a node and its ancestors to `found`, where they are churnmart's or depend on one that is. #}
{% macro collect_dependants(node, found, seen) %}
    {% for parent in node.depends_on.nodes if parent in graph.nodes and parent not in seen %}
        {% do seen.append(parent) %}
        {% do churnmart.collect_dependants(graph.nodes[parent], found, seen) %}
    {% endfor %}
    {% if node.config.materialized != 'ephemeral' and node.depends_on.nodes | select('in', found) | list
        or node.package_name == 'churnmart' %}
        {% do found.append(node.unique_id) %}
    {% endif %}
{% endmacro %}
