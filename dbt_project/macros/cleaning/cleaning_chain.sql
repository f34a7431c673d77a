{# What it takes to clean one new row as the build cleans a customer table; none for other studies.
   `models` run from the staging model to the features. `faults` reads the staging model. #}
{% macro cleaning_chain(study) %}
    {% set s = churnmart.settings(study) %}
    {% if s.kind != 'customers' or s.model %}
        {{ return(none) }}
    {% endif %}
    {% set features = churnmart.features_ref(study) %}
    {% if not execute %}
        {{ return(none) }}
    {% endif %}
    {% set nodes = [] %}
    {% do churnmart.collect_ancestors(churnmart.node_of(features), nodes) %}
    {% set models = [] %}
    {% for node in nodes %}
        {% do models.append({
            'node': node.unique_id,
            'relation': node.relation_name,
            'is_sql': node.get('language') == 'sql',
            'path': node.package_name ~ '/' ~ node.original_file_path,
            'code': node.get('raw_code'),
        }) %}
    {% endfor %}
    {% set staged = nodes | selectattr('name', 'eq', 'stg_' ~ study ~ '__customers') | list %}
    {% set raw = nodes | selectattr('name', 'eq', 'stg_' ~ study ~ '__raw_customers') | list %}
    {% if not (staged and raw) %}
        {{ return(none) }}
    {% endif %}
    {% set fields = api.Relation.create(staged[0].database, staged[0].schema, staged[0].alias) %}
    {% set faults = {} %}
    {% for name, type in churnmart.column_types(fields).items() if churnmart.is_field(type) and not churnmart.is_ignored(type) %}
        {% do faults.update({name: {'test': churnmart.is_faulty(name), 'drops_row': 'is_required BOOLEAN' in type}}) %}
    {% endfor %}
    {{ return({'raw': raw[0].relation_name, 'fields': staged[0].relation_name, 'models': models, 'faults': faults}) }}
{% endmacro %}

{% macro node_of(relation) %}
    {{ return(graph.nodes.values() | selectattr('relation_name', 'eq', relation | string) | first) }}
{% endmacro %}

{# Appends a node after its ancestors. The chain begins at the raw rows, or at what is not a SQL model. #}
{% macro collect_ancestors(node, found) %}
    {% for parent in (node.depends_on.nodes if node.get('language') == 'sql' else []) if parent != 'model.churnmart.input_files' %}
        {% do churnmart.collect_ancestors(graph.nodes.get(parent) or graph.sources[parent], found) %}
    {% endfor %}
    {% if node.relation_name and node.unique_id not in found | map(attribute='unique_id') %}
        {% do found.append(node) %}
    {% endif %}
{% endmacro %}
