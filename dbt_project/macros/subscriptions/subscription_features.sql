{# Each labelled row beside the customer's subscriptions that began before its cutoff. An end date
   that had not passed by then is null. Group it by customer_id, as_of and churned. #}
{% macro subscription_history(labels, subscriptions) %}
    select
        labels.*,
        subscriptions.* exclude (customer_id) replace (
            case when subscriptions.ended_on < labels.as_of then subscriptions.ended_on end as ended_on
        )
    from {{ labels }} as labels
    inner join {{ subscriptions }} as subscriptions
        on labels.customer_id = subscriptions.customer_id and subscriptions.started_on < labels.as_of
{% endmacro %}

{# A column of the newest subscription still running: {{ churnmart.newest('plan') }} as plan #}
{% macro newest(column) -%}
    max_by({{ column }}, (started_on, amount, {{ column }})) filter (ended_on is null and not is_free)
{%- endmacro %}

{# The features that every subscription study gets, as a select list over subscription_history. #}
{% macro subscription_features() -%}
    {%- for name, sql, _ in churnmart.subscription_feature_list() %}
    {{ sql }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# (name, SQL, description) of each. #}
{% macro subscription_feature_list() %}
    {{ return([
        ('mrr', 'cast(max(mrr) as double)', 'The amount paid on the day before the cutoff.'),
        ('mrr_change_90d', 'cast(max(mrr_change_90d) as double)', 'That amount, less the one 90 days earlier.'),
        ('customer_days', 'as_of - min(started_on)', 'Days since the first subscription began.'),
        ('spell_days', 'max(spell_days)', 'Days of paying without a break.'),
        ('days_since_last_start', 'as_of - max(started_on)', 'Days since the newest subscription began.'),
        ('days_since_last_end', 'as_of - max(ended_on)', 'Days since a subscription last ended.'),
        ('days_to_anniversary', '364 - (max(spell_days) - 1) % 365', 'Days until the spell completes a year.'),
        ('subscription_count', 'count(*)', 'Subscriptions begun so far.'),
        ('running_count', 'count(*) filter (ended_on is null and not is_free)', 'Paid subscriptions still running.'),
        ('trial_count', 'count(*) filter (is_free)', 'Free subscriptions begun so far.'),
        ('upgrade_count', 'max(upgrade_count)', 'Times that the amount went up.'),
        ('downgrade_count', 'max(downgrade_count)', 'Times that the amount went down.'),
        ('reactivation_count', 'cast(max(reactivation_count) as bigint)', 'Times that the customer came back after churning.'),
    ]) }}
{% endmacro %}
