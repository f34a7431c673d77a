{# The labelled rows of a subscription study with what their contracts said; none for another study. #}
{% macro contract_terms(study) %}
    select
        cast(null as varchar) as customer_id, cast(null as date) as as_of, cast(null as boolean) as churned,
        cast(null as date) as next_renewal_on, cast(null as date) as leaves_on, cast(null as boolean) as is_bound
    where false
    {%- if churnmart.settings(study).outcome.role == 'subscriptions' %}
    union all
    select customer_id, as_of, churned, next_renewal_on, leaves_on, is_bound from {{ ref(study ~ '_labels') }}
    {%- endif %}
{% endmacro %}
