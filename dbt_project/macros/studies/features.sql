{# The model <study>_<part>, or the files that Spark made of it. #}
{% macro study_ref(study, part) %}
    {% set s = churnmart.settings(study) %}
    {% if s.spark_results and target.type != 'spark' %}
        {{ return('(' ~ churnmart.raw_rows(study, part) ~ ')') }}
    {% endif %}
    {{ return(ref(s.model or study ~ '_' ~ part)) }}
{% endmacro %}

{% macro features_ref(study) %}
    {{ return(churnmart.study_ref(study, 'features')) }}
{% endmacro %}

{# The columns of <study>_features that have a fixed meaning, with their types. #}
{% macro key_columns() %}
    {{ return({
        'customer_id': 'varchar', 'as_of': 'date', 'churned': 'boolean',
        'customer_value': 'double', 'fold': 'integer', 'is_test': 'boolean',
    }) }}
{% endmacro %}

{# {name: type} of a relation's columns; empty until the relation has been built. #}
{% macro column_types(relation) %}
    {% set types = {} %}
    {% if execute and (relation is string or load_relation(relation)) %}
        {% for row in run_query('describe from ' ~ relation) %}
            {% do types.update({row[0]: row[1]}) %}
        {% endfor %}
    {% endif %}
    {{ return(types) }}
{% endmacro %}

{# {name: number, date or text} for every other column of a study's features. #}
{% macro feature_kinds(study) %}
    {% set kinds = {} %}
    {% for name, type in churnmart.column_types(churnmart.features_ref(study)).items()
        if name | lower not in churnmart.key_columns() %}
        {% set is_number = modules.re.fullmatch('U?\\w*INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*\\)', type) %}
        {% set is_date = modules.re.fullmatch('DATE|TIMESTAMP[\\w ]*', type) %}
        {% do kinds.update({name: 'number' if is_number else 'date' if is_date else 'text'}) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}

{# A study's features with all six key columns, whichever of them its model has. #}
{% macro features(study) %}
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
