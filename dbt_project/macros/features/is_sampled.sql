{# Whether a row's customer is within this share of them, by a hash of the id that Spark has too. #}
{% macro is_sampled(share, customer_id='customer_id') -%}
    ({{ share }} = 1 or md5({{ customer_id }}) < lower(lpad(hex(cast({{ share }} * 16777216 as bigint)), 6, '0')))
{%- endmacro %}
