{% macro z95() -%}
    1.959963984540054e0
{%- endmacro %}
