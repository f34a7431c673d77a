{# The features of a study's terms and those of every subscription list, as a select list over subscription_history. #}
{% macro subscription_features(study) -%}
    {%- for name in churnmart.settings(study).outcome.measures %}
    {{ churnmart.newest(name) }} as {{ name }},
    {%- endfor %}
    {%- set given = churnmart.column_types(ref(churnmart.settings(study).outcome.staging)) %}
    {%- if 'billing_months' in given %}
    max(days_to_renewal) as days_to_renewal,
    {%- endif %}
    {%- if 'noticed_on' in given %}
    bool_or(has_given_notice) as has_given_notice,
    {%- endif %}
    cast(max(mrr) as double) as mrr,
    cast(max(mrr_change_90d) as double) as mrr_change_90d,
    as_of - min(started_on) as customer_days,
    max(spell_days) as spell_days,
    as_of - max(started_on) as days_since_last_start,
    as_of - max(ended_on) as days_since_last_end,
    364 - (max(spell_days) - 1) % 365 as days_to_anniversary,
    count(*) as subscription_count,
    count(*) filter (ended_on is null and not is_free) as running_count,
    count(*) filter (is_free) as trial_count,
    max(upgrade_count) as upgrade_count,
    max(downgrade_count) as downgrade_count,
    cast(max(reactivation_count) as bigint) as reactivation_count
{%- endmacro %}
