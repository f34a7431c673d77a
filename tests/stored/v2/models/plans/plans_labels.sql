-- One row per cutoff and customer at risk there, with whether they churned.
{{ churnmart.subscription_labels('plans') }}
