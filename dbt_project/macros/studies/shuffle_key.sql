{# A reproducible random order of customers. Generated ids follow the file's row order, so there the
   values stand in for the id. #}
{% macro shuffle_key(study) -%}
    {%- set s = churnmart.settings(study) -%}
    {%- set names = churnmart.feature_kinds(study) | sort + ['churned'] if s.generated_ids else ['customer_id'] -%}
    md5_number_upper(concat_ws(':', {{ s.seed }}
        {%- for name in names %}, {{ churnmart.identifier(name) }}{% endfor %}))
{%- endmacro %}
