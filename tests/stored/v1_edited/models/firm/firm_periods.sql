-- One row per customer and period in which they were active.
{{ churnmart.subscription_periods('firm', ref('firm_subscriptions'), ref('firm_calendar')) }}
