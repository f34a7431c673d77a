{# Stops at a setting that this kind of study would pass over in silence. #}
{% macro check_effect(study) %}
    {% set s, given = churnmart.settings(study), var('churn_studies')[study] or {} %}
    {% set roles = s.sources.values() | map(attribute='role') | list %}
    {% for names, has_effect, need in [
        ('as_of cutoffs max_cutoffs', s.outcome.is_dated, 'kind: events or subscriptions'),
        ('horizon_days gap_days', s.outcome.is_dated or s.model, 'kind: events or subscriptions'),
        ('active_days window_days session_gap_minutes refunds_are_activity', 'events' in roles, 'a log'),
        ('min_events', s.kind == 'events', 'kind: events'),
        ('grace_days end_inclusive concurrent_plans', s.kind == 'subscriptions', 'kind: subscriptions'),
        ('label_period_days tenure_column tenure_unit has_all_leavers treatment', not s.outcome.is_dated, 'kind: customers'),
        ('value_days', s.outcome.is_dated or s.value_per, "value_per, which says what period the table's values cover"),
    ] if not has_effect %}
        {% for name in names.split() if given.get(name) is not none %}
            {% do churnmart.refuse(study ~ '.' ~ name, 'would have no effect: it needs ' ~ need) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
