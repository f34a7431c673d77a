-- One row per cutoff and customer at risk there, with whether they churned.
{{ churnmart.subscription_labels('plans', ref('plans_periods'), ref('plans_calendar')) }}
