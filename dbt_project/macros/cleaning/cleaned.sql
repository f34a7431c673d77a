{# The values of a staging model's fields, without dropped rows and ignored columns:
       select * from {{ churnmart.cleaned(ref('stg_telco__customers')) }}
   A column of plain SQL beside the fields passes through. #}
{% macro cleaned(fields) -%}
    {{ adapter.dispatch('cleaned', 'churnmart')(fields) }}
{%- endmacro %}

{# A subscription that is there twice is one, and `_copies` counts its rows. Ignored columns are compared
   too, since one may be the subscription's own id; an unnamed first one only numbers the rows. #}
{% macro default__cleaned(fields) -%}
    {%- set types = churnmart.column_types(fields) -%}
    {%- set is_subscriptions = fields.identifier.endswith('__subscriptions') -%}
    (
        select
            {%- for name, type in types.items() if not churnmart.is_ignored(type) %}
            {{ churnmart.identifier(name) }}{{ '.value' if churnmart.is_field(type) }} as {{ churnmart.identifier(name) }},
            {%- else %} *,
            {%- endfor %}
            {{ 'count(*) as _copies' if is_subscriptions and types }}
        from {{ fields }} as fields
        where {{ churnmart.dropped_by(types) }} is null
        {%- if is_subscriptions and types %}
        group by
            {%- for name, type in types.items() %}
            {%- set field = 'fields.' ~ churnmart.identifier(name) %}{{ ',' if not loop.first }}
            {%- if churnmart.is_ignored(type) %} if({{ field }}.header != '(column 1)', trim({{ field }}.cell), null)
            {%- else %} {{ field }}{{ '.value' if churnmart.is_field(type) }}{% endif %}
            {%- endfor %}
        {%- endif %}
    )
{%- endmacro %}

{% macro is_field(type) %}
    {{ return(type.startswith('STRUCT(') and 'if_blank VARCHAR' in type) }}
{% endmacro %}

{# An ignored field has no value. #}
{% macro is_ignored(type) %}
    {{ return(type.startswith('STRUCT(cell ')) }}
{% endmacro %}

{% macro is_blank_field(field) -%}
    {{ churnmart.is_blank(field ~ '.cell', field ~ '.missing') }}
{%- endmacro %}

{# Whether a field cannot be read, or is blank where it must not be. #}
{% macro is_faulty(name) -%}
    {%- set field = churnmart.identifier(name) -%}
    {{ field }}.value is null and ({{ field }}.if_blank = 'drop' or not {{ churnmart.is_blank_field(field) }})
{%- endmacro %}

{# The name of the first field that drops the row, or null. #}
{% macro dropped_by(types) -%}
    case when false then ''
        {%- for name, type in types.items() if 'is_required BOOLEAN' in type %}
        when {{ churnmart.is_faulty(name) }} then {{ churnmart.literal(name) }}
        {%- endfor %}
    end
{%- endmacro %}
