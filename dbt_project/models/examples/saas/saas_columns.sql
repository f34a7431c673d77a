-- One row per column of the file, with what could not be read, then the rows left out.
{{ churnmart.audit('subscriptions', ref('stg_saas__raw_subscriptions'), ref('stg_saas__subscriptions')) }}
union all by name
{{ churnmart.audit_subscriptions(ref('saas_subscriptions'), ref('saas_calendar')) }}
