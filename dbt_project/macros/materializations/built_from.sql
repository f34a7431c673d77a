{# The origin that a by_day table's comment records. #}
{% macro built_from(node) %}
    {% set query %}
        select comment from duckdb_tables()
        where [database_name, schema_name, table_name] = {{ churnmart.literals([node.database, node.schema, node.alias]) }}
    {% endset %}
    {{ return(fromjson(run_query(query).columns[0].values() | first | default('', true), {})) }}
{% endmacro %}
