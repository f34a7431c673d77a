{# How a source spells the values of its categories, and those of its label that mean churn. #}
{% macro spelt_values(study, source) %}
    {%- set node = churnmart.node_of(ref(source.staging)) if source and not churnmart.settings(study).spark_results else none %}
    {%- set raw = churnmart.raw_relation(node) %}
    {%- set fields = churnmart.fields_of(node) if raw else [] %}
    {%- set categories = fields | selectattr('kind', 'eq', 'category') | list %}
    select key, nfc_normalize(trim(cell)) as spelling, sum(uses) as uses
    from (
        select unnest({{ churnmart.literals(categories | map(attribute='key')) }}) as key, unnest(cast([
            {%- for field in categories %}cell_{{ loop.index }}, {% endfor -%}
        ] as varchar[])) as cell, uses
        {#- A log has few combinations, so there is little left to unnest. #}
        from (
            select {% for field in categories %}{{ churnmart.cell(field.header) }} as cell_{{ loop.index }}, {% endfor %}count(*) as uses
            from {{ raw if categories else '(select null)' }} as raw
            group by all
        )
    )
    where cell is not null
    group by key, cell
    qualify row_number() over (partition by key order by sum(uses) desc, cell) <= 200
    {%- for field in fields if field.kind == 'label' %}
    union all
    select '{{ field.key }}', nfc_normalize(trim({{ churnmart.cell_text(field.header) }})), count(*)
    from {{ raw }} as raw
    where {{ field.value }}
    group by all
    {%- endfor %}
{% endmacro %}
