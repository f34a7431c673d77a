{% macro or_zero(value, is_blank) -%}
    coalesce({{ value }}, {% if target.type == 'spark' %}0{% else %}case when {{ is_blank }} then 0 end{% endif %})
{%- endmacro %}
