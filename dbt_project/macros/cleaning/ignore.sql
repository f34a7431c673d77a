{# {{ churnmart.ignore('Surname', reason='a name') }} is a null without a type, which `cleaned` leaves out. #}
{% macro ignore(column, reason) -%}
    {%- set value %}case when {{ churnmart.cell(column) }} is null then null end{% endset -%}
    {{ churnmart.field(column, 'ignored', value, note=reason) }}
{%- endmacro %}
