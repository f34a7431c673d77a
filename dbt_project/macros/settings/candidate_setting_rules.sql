{# The settings of one candidate. Its classifier defaults to its name. #}
{% macro candidate_setting_rules() %}
    {{ return({
        'classifier': [none, 'text'],
        'params': [{}, 'mapping'],
        'grid': [{}, 'mapping'],
        'features': [[], 'list'],
        'scale': [true, 'boolean'],
        'interactions': [false, 'boolean'],
        'resample': [none, ['under', 'over']],
    }) }}
{% endmacro %}
