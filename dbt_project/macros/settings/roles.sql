{# What a source can be. `rows` ends the name of the model that the study reads it from, and `step` names
   its part of <study>_features. A staging model gives customer_id and, by role:
   customers: churned, where it gives the label. events: occurred_at, and perhaps net_amount.
   subscriptions: started_on, ended_on and amount. #}
{% macro roles() %}
    {{ return({
        'subscriptions': {'is_dated': true, 'rows': 'subscriptions', 'step': 'terms', 'measure_kinds': ['term']},
        'events': {'is_dated': true, 'rows': 'days', 'step': 'activity', 'measure_kinds': ['number', 'category', 'follow_up']},
        'customers': {'is_dated': false, 'rows': 'attributes', 'step': none, 'measure_kinds': []},
    }) }}
{% endmacro %}
