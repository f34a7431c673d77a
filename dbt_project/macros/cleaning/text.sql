{# Text to show as it is written, such as a name. #}
{% macro text(column) -%}
    {%- set value %}nullif(trim({{ churnmart.cell_text(column) }}), ''){% endset -%}
    {{ churnmart.field(column, 'text', churnmart.without_point(column, value)) }}
{%- endmacro %}
