-- One row per cutoff and customer at risk there, with whether they churned.
{{ churnmart.activity_labels('visits') }}
