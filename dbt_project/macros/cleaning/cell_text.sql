{% macro cell_text(column) -%}
    cast({{ churnmart.cell(column) }} as string)
{%- endmacro %}
