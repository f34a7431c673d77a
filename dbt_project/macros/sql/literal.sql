{# A user's text as a SQL string. #}
{% macro literal(text) -%}
    {% if text is none %}null{% else %}'{{ text | replace("'", "''") }}'{% endif %}
{%- endmacro %}
