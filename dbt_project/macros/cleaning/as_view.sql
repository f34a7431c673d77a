{# Makes a staging model a view. If the model called `config` itself, dbt would parse all of it again for each field,
   which takes over a minute for a thousand columns. #}
{% macro as_view() -%}
    {{ config(materialized='view') }}
{%- endmacro %}
