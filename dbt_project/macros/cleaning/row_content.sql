{% macro row_content(source) -%}
    row({% for name in churnmart.column_types(source) if name != '(column 1)' %}{{ churnmart.cell(name) }}, {% endfor %}null)
{%- endmacro %}
