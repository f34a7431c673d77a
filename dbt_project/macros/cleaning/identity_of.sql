{# How a dated source's rows are known again in the next export: the fields of its customer and its time.
   The staging model is found by name, since it is built after the files are read. #}
{% macro identity_of(source) %}
    {% set node = graph.nodes.values() | selectattr('name', 'eq', source.staging) | first if execute and source.is_dated %}
    {% set needed = (churnmart.fields_of(node) if node else []) | selectattr('blank', 'eq', 'drop') | list %}
    {% set customer = needed | selectattr('kind', 'eq', 'id') | first %}
    {% set time = needed | selectattr('kind', 'in', ['date', 'timestamp']) | first %}
    {{ return({'headers': [customer.header, time.header], 'customer_sql': customer.value, 'time_sql': time.value} if customer and time else none) }}
{% endmacro %}
