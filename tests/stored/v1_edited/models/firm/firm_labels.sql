-- One row per cutoff and customer at risk there, with whether they churned.
{{ churnmart.subscription_labels('firm', ref('firm_periods'), ref('firm_calendar')) }}
