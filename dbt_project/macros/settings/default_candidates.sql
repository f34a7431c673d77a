{% macro default_candidates() %}
    {{ return({'baseline': {}, 'one_column_rule': {}, 'logistic_regression': {}, 'blend': {}}) }}
{% endmacro %}
