-- One row per account and stretch in which it pays one amount.
{{ churnmart.subscription_periods('saas', ref('saas_subscriptions'), ref('saas_calendar')) }}
