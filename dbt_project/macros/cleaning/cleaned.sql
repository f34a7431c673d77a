{# A staging model as later steps read it: without ignored columns, and without rows that lack what
   their role needs.
       select * from {{ churnmart.cleaned(ref('stg_telco__customers')) }} #}
{% macro cleaned(staging) -%}
    {%- set types = churnmart.column_types(staging) -%}
    {%- set ignored = types.items() | selectattr(1, 'in', ['"NULL"', 'void']) | map('first') | list -%}
    {%- set needed = ['customer_id', 'occurred_at', 'started_on'] | select('in', types) | list -%}
    (
        select {{ churnmart.all_but(ignored) }}
        from {{ staging }}
        where true{% for name in needed %} and {{ name }} is not null{% endfor %}
    )
{%- endmacro %}
