{# The relation that a staging model's fields read: the parent that has most of their columns. #}
{% macro raw_relation(node) %}
    {% set headers, found = (churnmart.fields_of(node) if node else []) | selectattr('header') | map(attribute='header') | list, [] %}
    {% for parent in churnmart.parents_of(node) if headers and parent.relation_name %}
        {% set types = churnmart.column_types(churnmart.relation_of(parent)) %}
        {% do found.append((headers | select('in', types) | list | length, loop.index, parent)) %}
    {% endfor %}
    {% if headers and not found %}
        {{ exceptions.raise_compiler_error(node.name ~ ' must select from a ref or a source that is not ephemeral.') }}
    {% endif %}
    {{ return(churnmart.relation_of((found | max)[2]) if found else none) }}
{% endmacro %}
