-- One row per column of each file, with what could not be read.
{% if churnmart is not defined %}
    {{ exceptions.raise_compiler_error('The churnmart dbt package is missing. Run `churnmart deps`.') }}
{% endif %}

{{ churnmart.audit('subscriptions', ref('stg_plans__raw_subscriptions'), ref('stg_plans__subscriptions')) }}
union all by name
{{ churnmart.audit_subscriptions(ref('plans_subscriptions'), ref('plans_calendar')) }}
