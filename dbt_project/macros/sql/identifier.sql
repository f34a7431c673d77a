{# A user's text as a column name. #}
{% macro identifier(name) -%}
    {%- set mark = '`' if target.type == 'spark' else '"' -%}
    {{ mark }}{{ name | replace(mark, mark * 2) }}{{ mark }}
{%- endmacro %}
