{# One row per customer and month in which a subscription ended, with why the last one did, where the export tells. #}
{% macro ending_causes(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- if s.outcome.role == 'subscriptions' %}
    select
        customer_id,
        cast(date_trunc('month', ended_on) as date) as period,
        if(arg_max(is_payment_failure, (ended_on, is_payment_failure)), 'failed_payment', 'choice') as cause
    from {{ ref(s.outcome.rows) }}
    where not is_free and ended_on > started_on and is_payment_failure is not null
    group by all
    {%- else %}
    select cast(null as varchar) as customer_id, cast(null as date) as period, cast(null as varchar) as cause where false
    {%- endif %}
{% endmacro %}
