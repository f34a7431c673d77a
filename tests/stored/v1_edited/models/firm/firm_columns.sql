-- One row per column of each file, with what could not be read.
{% if churnmart is not defined %}
    {{ exceptions.raise_compiler_error('The churnmart dbt package is missing. Run `churnmart deps`.') }}
{% endif %}

{{ churnmart.audit('subscriptions', ref('stg_firm__raw_subscriptions'), ref('stg_firm__subscriptions')) }}
union all by name
{{ churnmart.audit_subscriptions(ref('firm_subscriptions'), ref('firm_calendar')) }}
union all by name
{{ churnmart.audit('events', ref('stg_firm__raw_events'), ref('stg_firm__events')) }}
union all by name
{{ churnmart.audit_calendar(ref('firm_usage_calendar')) }}
union all by name
{{ churnmart.audit_join('events', ref('firm_events'), ref('firm_subscriptions')) }}
union all by name
{{ churnmart.audit_usage('firm', ref('firm_labels'), ref('firm_usage_calendar')) }}
union all by name
{{ churnmart.audit('customers', ref('stg_firm__raw_customers'), ref('stg_firm__customers')) }}
union all by name
{{ churnmart.audit_join('customers', ref('firm_attributes'), ref('firm_subscriptions')) }}
