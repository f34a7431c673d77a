{# One row: a table to publish, with the descriptions that its YAML gives. A study's columns that
   have none get churnmart's own. #}
{% macro describe_table(name, relation, study) %}
    {%- set node = churnmart.node_of(relation) or {} %}
    {%- set comments = churnmart.standard_descriptions(study) if study else {} %}
    {%- for column in node.get('columns', {}).values() if column.description %}
        {%- do comments.update({column.name: column.description}) %}
    {%- endfor %}
    select
        {{ churnmart.literal(name) }} as table_name,
        {{ churnmart.literal(relation | string) }} as relation,
        {{ churnmart.literal(node.get('description') or 'A table of the study ' ~ study ~ '.') }} as description,
        map({{ churnmart.literals(comments.keys()) }}, {{ churnmart.literals(comments.values()) }}) as comments,
        {{ churnmart.literal('A column of the study ' ~ study ~ '; see column_roles.' if study
            else 'A column kept for display, as the study has it.') }} as default_comment
{% endmacro %}
