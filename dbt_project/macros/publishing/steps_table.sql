{% macro steps_table() -%}
    churnmart_steps.{{ churnmart.identifier(target.name) }}
{%- endmacro %}
