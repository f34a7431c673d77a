{# DuckDB's parse tree of a query, as JSON. #}
{% macro parse_tree(sql) -%}
    json_serialize_sql({{ sql }}, skip_null := true, skip_empty := true, skip_default := true)
{%- endmacro %}
