{# A staging model's source, without the rows that its lines drop:
       from {{ churnmart.readable(ref('stg_telco__raw_customers')) }} as raw
   With `once`, equal rows are one. An unnamed first column only numbers them. A row without an id
   stays until `cleaned`, since its money is in the books. #}
{% macro readable(source, once=false) -%}
    {%- do config(meta={'churnmart_readable': 'once' if once else 'all'}) -%}
    (
        select {% if once %}distinct on ({{ churnmart.row_content(source) }}) {% endif %}*
        from {{ source }} as raw
        where true
        {%- for field in (churnmart.fields_of(model) if execute else []) if field.blank in ['drop', 'open'] and field.kind != 'id' %}
            and ({{ field.value }} is not null{% if field.blank == 'open' %} or {{ field.is_blank }}{% endif %})
        {%- endfor %}
    )
{%- endmacro %}
