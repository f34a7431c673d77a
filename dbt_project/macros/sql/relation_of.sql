{# A source may be a file, which is no relation. #}
{% macro relation_of(node) %}
    {{ return(node.relation_name if node.resource_type == 'source' else api.Relation.create(node.database, node.schema, node.alias)) }}
{% endmacro %}
