{# A user's text as a SQL string. #}
{% macro literal(text) -%}
    {% if text is none %}null{% else %}'{{ text | replace("'", "''") }}'{% endif %}
{%- endmacro %}

{# A list of strings. #}
{% macro literals(texts) -%}
    cast([{% for text in texts %}{{ churnmart.literal(text) }}{{ ', ' if not loop.last }}{% endfor %}] as varchar[])
{%- endmacro %}

{# A user's text as a column name. #}
{% macro identifier(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}
