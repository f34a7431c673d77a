{# A list of strings. #}
{% macro literals(texts) -%}
    cast([{% for text in texts %}{{ churnmart.literal(text) }}{{ ', ' if not loop.last }}{% endfor %}] as varchar[])
{%- endmacro %}
