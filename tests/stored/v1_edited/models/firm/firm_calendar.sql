-- One row per stretch of days that the data covers.
{{ churnmart.subscription_calendar('firm', ref('firm_subscriptions')) }}
