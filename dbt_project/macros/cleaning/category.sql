{# {{ churnmart.category('Region', not_blank=['na']) }} is trimmed, and in lower case. #}
{% macro category(column, not_blank=[]) -%}
    {%- set value = adapter.dispatch('parse_category', 'churnmart')(churnmart.cell_text(column), not_blank) -%}
    {{ churnmart.field(column, 'category', churnmart.without_point(column, value)) }}
{%- endmacro %}
