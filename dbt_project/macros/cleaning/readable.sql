{# A staging model's source, without the rows that its lines drop:
       from {{ churnmart.readable(ref('stg_telco__raw_customers')) }} as raw
   With `once`, equal rows are one. An unnamed first column only numbers them. Two kinds of row stay until `cleaned`:
   one without an id, since its money is in the books, and a log's without a time, which would be parsed twice. #}
{% macro readable(source, once=false) -%}
    {%- do config(meta={'churnmart_readable': 'once' if once else 'all'}) -%}
    {%- set needed = (churnmart.fields_of(model) if execute else [])
        | selectattr('blank', 'in', ['drop', 'open']) | rejectattr('kind', 'eq', 'id') | list -%}
    {%- set logs = [] -%}
    {%- for study in var('churn_studies') if needed | length == 1 and needed[0].kind == 'timestamp' -%}
        {%- do logs.extend(churnmart.settings(study).sources.values() | selectattr('role', 'eq', 'events') | map(attribute='staging')) -%}
    {%- endfor -%}
    (
        select {% if once %}distinct on ({{ churnmart.row_content(source) }}) {% endif %}*
        from {{ source }} as raw
        where true
        {%- for field in needed if model.name not in logs %}
            and ({{ field.value }} is not null{% if field.blank == 'open' %} or {{ field.is_blank }}{% endif %})
        {%- endfor %}
    )
{%- endmacro %}
