{# A study's features with all six key columns, whichever of them its model has. #}
{% macro keyed_features(study) %}
    {%- set relation = churnmart.features_ref(study) %}
    {%- set names = churnmart.column_types(relation) | map('lower') | list %}
    {%- for name in ['customer_id', 'churned'] if names and name not in names %}
        {{ exceptions.raise_compiler_error(relation.identifier ~ ' needs a column named ' ~ name) }}
    {%- endfor -%}
    select
        {%- for name, type in churnmart.key_columns().items() %}
        cast({{ name if name in names else 'null' }} as {{ type }}) as {{ name }},
        {%- endfor %}
        * {% if names %}exclude ({{ names | select('in', churnmart.key_columns()) | join(', ') }}){% endif %}
    from {{ relation }}
{%- endmacro %}
