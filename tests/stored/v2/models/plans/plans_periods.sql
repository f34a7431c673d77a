-- One row per customer and period in which they were active.
{{ churnmart.subscription_periods('plans') }}
