{# Whether a row passes its model's rule: its own expected gain where the rule is profit, or else the threshold. #}
{% macro is_worth_a_call() -%}
    if(
        threshold_rule = 'profit',
        churn_probability * customer_value * offer_success_rate > offer_cost,
        churn_probability >= threshold
    )
{%- endmacro %}
