{# `Past due`, `past-due` and `PAST_DUE` are one word. WooCommerce begins its own with wc-. #}
{% macro status_word(text) -%}
    replace(translate(lower(trim({{ text }})), ' -.', '__'), 'wc_', '')
{%- endmacro %}
