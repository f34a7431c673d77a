{# What churn means in a study, in a sentence. #}
{% macro churn_definition(study) %}
    {% set s = churnmart.settings(study) %}
    {% set sentence %}
        {% if s.churn_definition %}
            {{ s.churn_definition }}
        {% elif s.kind == 'events' %}
            A customer with at least {{ s.min_events }} event{{ 's' if s.min_events > 1 }} in the
            {{ s.active_days }} days before a cutoff has churned if they have none in the
            {{ s.horizon_days }} days
            {{ 'that begin ' ~ s.gap_days ~ ' days after' if s.gap_days else 'from' }} it.
        {% elif s.kind == 'subscriptions' %}
            A customer who was paying on the day before a cutoff has churned if their last paid
            subscription ends within {{ s.gap_days + s.horizon_days }} days of it
            {{- ' and none follows within ' ~ s.grace_days ~ ' days' if s.grace_days }}.
        {% else %}
            A customer has churned where the table's label says so.
        {% endif %}
    {% endset %}
    {{ return(sentence.split() | join(' ')) }}
{% endmacro %}

{# Where a study's rows come from: the names of its files, its model, or the simulator. #}
{% macro data_origin(study) %}
    {% set s = churnmart.settings(study) %}
    {% set names = [] %}
    {% for file in [s.subscriptions_file, s.events_file, s.customers_file] if file %}
        {% do names.append(modules.re.split('[/\\\\]', file.path if file is mapping else file)[-1]) %}
    {% endfor %}
    {{ return(s.spark_table or names | join(', ') or ('simulated' if s.simulated_customers
        else 'dbt model ' ~ (s.model or study ~ '_features'))) }}
{% endmacro %}
