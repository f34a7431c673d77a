{# How a source spells the values of its categories, and those of its label that mean churn. #}
{% macro spelt_values(study, source) %}
    {%- set node = churnmart.node_of(ref(source.staging)) if source and not churnmart.settings(study).spark_results else none %}
    {%- set raw = churnmart.raw_relation(node) %}
    select cast(null as varchar) as key, cast(null as varchar) as spelling, 0 as uses where false
    {%- for field in (churnmart.fields_of(node) if raw else []) if field.kind in ['category', 'label'] %}
    {%- set cell = churnmart.identifier(field.header) %}
    union all
    select '{{ field.key }}', nfc_normalize(trim(cast({{ cell }} as varchar))), churnmart_uses
    from (select {{ cell }}, count(*) as churnmart_uses from {{ raw }} group by 1 order by 2 desc, 1 limit 200) as raw
    where ({{ field.value }}) {{ 'is not null' if field.kind == 'category' }}
    {%- endfor %}
{% endmacro %}
