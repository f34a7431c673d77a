{# A reproducible random order of customers. Generated ids follow the file's row order, so there the
   values stand in for the id. Equal rows are numbered, or they would be sampled all or none. #}
{% macro shuffle_key(study) -%}
    {%- set s = churnmart.settings(study) -%}
    {%- if s.generated_ids -%}
        {%- set values -%}
            md5_number(cast(row(churned, customer_value, fold, is_test
                {%- for name in churnmart.feature_kinds(study) | sort %}, {{ churnmart.identifier(name) }}{% endfor %}) as varchar))
        {%- endset -%}
        md5_number_upper(concat_ws(
            ':', {{ s.seed }}, {{ values }}, row_number() over (partition by {{ values }} order by customer_id)
        ))
    {%- else -%}
        md5_number_upper(concat_ws(':', {{ s.seed }}, customer_id))
    {%- endif -%}
{%- endmacro %}
