{# Spark's own trim takes only the plain space. #}
{% macro spark_trim(text) -%}
    regexp_replace({{ text }}, '^\\p{Zs}+|\\p{Zs}+$', '')
{%- endmacro %}
