{# Each labelled row beside the customer's subscriptions that began before its cutoff. An end date
   that had not passed by then is null, and what the export learned later is left out. Group it by customer_id, as_of and churned. #}
{% macro subscription_history(study) %}
    select
        labels.*,
        subscriptions.* exclude (customer_id, renews_on, has_notice, noticed_on, is_payment_failure, seen_on) replace (
            case when subscriptions.ended_on < labels.as_of then subscriptions.ended_on end as ended_on
        )
    from {{ ref(study ~ '_labels') }} as labels
    inner join {{ ref(churnmart.settings(study).outcome.rows) }} as subscriptions
        on labels.customer_id = subscriptions.customer_id and subscriptions.started_on < labels.as_of
{% endmacro %}
