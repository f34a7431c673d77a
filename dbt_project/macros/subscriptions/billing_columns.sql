{# What a subscription list's staging model may give beside its dates and amount. docs/exports.md explains each. #}
{% macro billing_columns() %}
    {{ return({
        'billing_months': 'double', 'billed_from': 'date', 'renews_on': 'date', 'has_notice': 'boolean',
        'noticed_on': 'date', 'is_payment_failure': 'boolean', 'seen_on': 'date',
    }) }}
{% endmacro %}
