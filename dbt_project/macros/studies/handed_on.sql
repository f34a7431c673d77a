{# These columns of <study>_<part>, or no rows from a study that has no such model: a plain customer
   table has no calendar or periods, and a study on the user's own model no list of columns. #}
{% macro handed_on(study, part, columns) %}
    {%- set s = churnmart.settings(study) %}
    {%- set has_part = not s.model if part == 'columns' else s.kind != 'customers' %}
    select
        {%- for name, type in columns.items() %}
        cast({{ name if has_part else 'null' }} as {{ type }}) as {{ name }},
        {%- endfor %}
    {%- if not has_part %}
    where false
    {%- elif part == 'columns' and s.spark_results %}
    from ({{ churnmart.audit_spark(study, churnmart.study_ref(study, 'calendar')) }})
    {%- else %}
    from {{ churnmart.study_ref(study, part) }}
    {%- endif %}
{% endmacro %}
