{# How a staging model reads its columns, as its calls noted it. #}
{% macro fields_of(node) %}
    {% set fields = [] %}
    {% for key, field in node.config.meta.items() if key.startswith('churnmart_field_') %}
        {% do fields.append(dict(field, key=key)) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}
