{# Case matters here: `Na` and `Nan` may be somebody's id. #}
{% macro blank_ids() -%}
    '', '-', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'NULL', 'null', '\N', 'NA'
{%- endmacro %}
