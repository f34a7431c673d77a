{# One row per model that a study's features are made from. A study on Spark or on the user's own model has none. #}
{% macro lineage_rows(study) %}
    {%- set s, features = churnmart.settings(study), churnmart.features_ref(study) %}
    {%- set nodes = churnmart.lineage(churnmart.node_of(features), {}).values() if s.sources else [] %}
    select
        0 as place, '' as name, '' as relation, [''] as parents, '' as sql, '' as source, '' as raw_relation,
        {{ churnmart.field_list([]) }} as fields, false as is_dated, false as is_by_day
    where false
    {%- for node in nodes if node.relation_name %}
    {%- set source = s.sources.values() | selectattr('staging', 'eq', node.name) | map(attribute='name') | first | default(none) %}
    union all
    select
        {{ loop.index }},
        {{ churnmart.literal(node.name) }},
        {{ churnmart.literal(node.relation_name) }},
        {{ churnmart.literals(churnmart.parents_of(node) | selectattr('relation_name') | map(attribute='relation_name')) }},
        {{ churnmart.built_sql(node) if node.get('language') == 'sql' else 'null' }},
        {{ churnmart.literal(source) }},
        {{ churnmart.literal(source and churnmart.raw_relation(node)) }},
        {{ churnmart.field_list(churnmart.fields_of(node) if source else []) }},
        {{ s.outcome.is_dated }},
        {{ node.config.get('materialized') == 'by_day' and churnmart.built_from(node).get('digest') is string }}
    {%- endfor %}
{% endmacro %}
