{# The columns of <study>_features that have a fixed meaning, with their types. #}
{% macro key_columns() %}
    {{ return({
        'customer_id': 'varchar', 'as_of': 'date', 'churned': 'boolean',
        'customer_value': 'double', 'fold': 'integer', 'is_test': 'boolean',
    }) }}
{% endmacro %}
