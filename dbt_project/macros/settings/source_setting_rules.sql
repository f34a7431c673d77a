{# The settings of one source. Its role defaults to its name. #}
{% macro source_setting_rules() %}
    {{ return({
        'role': [none, churnmart.roles() | list],
        'file': [none, 'file'],
        'spark_table': [none, 'text'],
        'measures': [{}, 'mapping'],
        'has_times': [true, 'boolean'],
    }) }}
{% endmacro %}
