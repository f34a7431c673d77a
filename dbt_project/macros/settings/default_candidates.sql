{# A log has each customer at many cutoffs. Randomised trees do not learn them by heart, as the blend's others do. #}
{% macro default_candidates(kind) %}
    {{ return({
        'baseline': {}, 'one_column_rule': {}, 'logistic_regression': {}, 'randomised_trees' if kind == 'events' else 'blend': {},
    }) }}
{% endmacro %}
