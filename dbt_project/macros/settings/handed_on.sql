{# These columns of <study>_<part>, or no rows from a customer table, which has no calendar or periods. #}
{% macro handed_on(study, part, columns) %}
    {%- set is_dated = churnmart.settings(study).outcome.is_dated %}
    select
        {%- for name, type in columns.items() %}
        cast({{ name if is_dated else 'null' }} as {{ type }}) as {{ name }},
        {%- endfor %}
    {% if is_dated %}from {{ churnmart.study_ref(study, '%s_%s' % (study, part)) }}{% else %}where false{% endif %}
{% endmacro %}
