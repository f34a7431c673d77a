{# The last part of each column's name that a parse tree mentions, in lower case. #}
{% macro columns_read(tree) -%}
    [lower(name) for name in {{ tree }} ->> '$..column_names[#-1]']
{%- endmacro %}
