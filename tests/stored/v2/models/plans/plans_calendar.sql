-- One row per stretch of days that the subscriptions cover.
{{ churnmart.subscription_calendar('plans') }}
