{# Yes or no, however it is spelt. #}
{% macro flag(column) -%}
    {%- set value %}try_cast({{ churnmart.parse_label(churnmart.cell_text(column)) }} as boolean){% endset -%}
    {{ churnmart.field(column, 'flag', value) }}
{%- endmacro %}
