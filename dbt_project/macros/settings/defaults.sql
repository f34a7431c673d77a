{# Every setting of a study, as [default, what it may be]. docs/settings.md explains each.
   A rule is a type, a list of choices, or bounds that are both included. #}
{% macro study_setting_rules() %}
    {% set count = {'whole': true, 'min': 1} %}
    {% set share = {'min': 0, 'max': 1} %}
    {{ return({
        'kind': ['customers', ['customers', 'events', 'subscriptions']],
        'customers_file': [none, 'file'],
        'events_file': [none, 'file'],
        'subscriptions_file': [none, 'file'],
        'spark_table': [none, 'text'],
        'spark_results': [none, 'text'],
        'model': [none, 'text'],
        'simulated_customers': [none, count],
        'generated_ids': [false, 'boolean'],
        'churn_definition': [none, 'text'],
        'max_unreadable_share': [0.02, share],
        'publish': [[], 'list'],
        'renamed_from': [none, 'text'],

        'keep': [[], 'list'],
        'exclude': [[], 'list'],
        'allow_leaks': [[], 'list'],
        'fixed_attributes': [[], 'list'],
        'tenure_column': [none, 'text'],
        'tenure_unit': [none, ['days', 'weeks', 'months', 'years']],
        'has_all_leavers': [false, 'boolean'],
        'bins': [10, {'whole': true, 'min': 2, 'max': 99}],
        'bin_edges': [{}, 'mapping'],
        'min_segment_rows': [30, count],

        'as_of': [none, 'date'],
        'cutoffs': [[], 'dates'],
        'max_cutoffs': [12, count],
        'horizon_days': [90, count],
        'active_days': [none, count],
        'gap_days': [0, {'whole': true, 'min': 0}],
        'min_events': [1, count],
        'window_days': [[7, 30, 90], 'counts'],
        'session_gap_minutes': [30, {'min': 0, 'max': 1440}],
        'refunds_are_activity': [false, 'boolean'],
        'grace_days': [0, {'whole': true, 'min': 0}],
        'end_inclusive': [false, 'boolean'],
        'concurrent_plans': ['add', ['add', 'replace']],

        'test_share': [0.2, {'min': 0, 'max': 0.9}],
        'validation_share': [none, {'min': 0.01, 'max': 0.9}],
        'folds': [none, {'whole': true, 'min': 2, 'max': 100}],
        'seed': [0, {'whole': true, 'min': 0}],
        'max_training_rows': [500000, {'whole': true, 'min': 100}],
        'candidates': [{}, 'mapping'],
        'retrain': [true, 'boolean'],
        'threshold': [none, share],
        'churn_weight': [1, {'min': 0}],

        'customer_value': [none, {'min': 0}],
        'offer_cost': [none, {'min': 0}],
        'offer_success_rate': [none, share],
        'max_contacts': [none, count],
        'label_period_days': [none, count],
        'reasons': [3, {'whole': true, 'min': 3}],
        'max_explained_customers': [10000, {'whole': true, 'min': 0}],
    }) }}
{% endmacro %}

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

{% macro default_candidates() %}
    {{ return({'baseline': {}, 'one_column_rule': {}, 'logistic_regression': {}, 'blend': {}}) }}
{% endmacro %}
