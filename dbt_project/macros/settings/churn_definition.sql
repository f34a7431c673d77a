{# What churn means in a study, in a sentence. #}
{% macro churn_definition(study) %}
    {% set s = churnmart.settings(study) %}
    {% set sentence %}
        {% if s.churn_definition %}
            {{ s.churn_definition }}
        {% elif s.outcome.role == 'events' %}
            A customer with at least {{ s.min_events }} event{{ 's' if s.min_events > 1 }} in the
            {{ s.active_days }} days before a cutoff has churned if they have none in the
            {{ s.horizon_days }} days
            {{ 'that begin ' ~ s.gap_days ~ ' days after' if s.gap_days else 'from' }} it.
        {% elif s.outcome.role == 'subscriptions' %}
            A customer who was paying on the day before a cutoff has churned if their last paid
            subscription ends within {{ s.gap_days + s.horizon_days }} days of it
            {{- ' and none follows within ' ~ s.grace_days ~ ' days' if s.grace_days }}.
        {% else %}
            A customer has churned where the table's label says so.
        {% endif %}
    {% endset %}
    {{ return(sentence.split() | join(' ')) }}
{% endmacro %}
