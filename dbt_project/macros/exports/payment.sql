{# What became of an order or a payment. More words go under their meaning, and any other is a sale:
       {{ churnmart.payment('Status', failed=['bounced']) }} #}
{% macro payment(column) -%}
    {%- set otherwise %}case when trim({{ churnmart.cell_text(column) }}) != '' then 'sale' end{% endset -%}
    {{ churnmart.field(column, 'payment', churnmart.meaning(column, churnmart.payment_words(), kwargs, otherwise)) }}
{%- endmacro %}
