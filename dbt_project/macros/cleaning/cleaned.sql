{# The values of a staging model's fields, without dropped rows and ignored columns:
       select * from {{ churnmart.cleaned(ref('stg_telco__customers')) }}
   A column of plain SQL beside the fields passes through. #}
{% macro cleaned(fields) -%}
    {%- set types = churnmart.column_types(fields) -%}
    (
        select
            {%- for name, type in types.items() if not type.startswith('STRUCT(cell ') %}
            {{ churnmart.identifier(name) }}{{ '.value' if churnmart.is_field(type) }} as {{ churnmart.identifier(name) }},
            {%- else %} *
            {%- endfor %}
        from {{ fields }}
        where {{ churnmart.dropped_by(types) }} is null
    )
{%- endmacro %}

{% macro is_field(type) %}
    {{ return(type.startswith('STRUCT(') and 'if_blank VARCHAR' in type) }}
{% endmacro %}

{# The name of the first field that drops the row, or null. #}
{% macro dropped_by(types) -%}
    case when false then ''
        {%- for name, type in types.items() if churnmart.is_field(type) and not type.startswith('STRUCT(cell ') %}
        {%- set field = churnmart.identifier(name) %}
        when {{ field }}.value is null and (
            {{ field }}.if_blank = 'drop'
            or {{ field }}.if_blank = 'open' and not {{ churnmart.is_blank(field ~ '.cell', field ~ '.missing') }}
        ) then {{ churnmart.literal(name) }}
        {%- endfor %}
    end
{%- endmacro %}
