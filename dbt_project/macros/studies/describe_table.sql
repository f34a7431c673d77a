{# One row: a table to publish, with the descriptions that its YAML gives. A study's columns that
   have none get churnmart's own. #}
{% macro describe_table(name, relation, study) %}
    {%- set node = churnmart.node_of(relation) if execute and relation is not string else {} %}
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

{% macro standard_descriptions(study) %}
    {% set descriptions = {
        'customer_id': 'The customer, as the source spells the id.',
        'as_of': 'The cutoff; null for a plain customer table.',
        'churned': 'Whether the customer churned; null where that is not known yet.',
        'customer_value': 'The money at stake.',
        'fold': "The user's own validation fold.",
        'is_test': "Whether the row is in the user's own test set.",
    } %}
    {% if churnmart.settings(study).kind != 'customers' %}
        {% for name, _, words in churnmart.activity_feature_list(study) + churnmart.subscription_feature_list() %}
            {% do descriptions.update({name: words}) %}
        {% endfor %}
    {% endif %}
    {{ return(descriptions) }}
{% endmacro %}
