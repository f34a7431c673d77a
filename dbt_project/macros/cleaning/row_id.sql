{# For a table without ids. #}
{% macro row_id() -%}
    {{ churnmart.field(none, 'id', 'cast(row_number() over () as varchar)', note='row numbers, as ids') }}
{%- endmacro %}
