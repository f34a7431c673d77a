-- One row per stretch of days that the data covers.
{{ churnmart.subscription_calendar('plans', ref('plans_subscriptions')) }}
