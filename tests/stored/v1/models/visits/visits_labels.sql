-- One row per cutoff and customer at risk there, with whether they churned.
{{ churnmart.activity_labels('visits', ref('visits_days'), ref('visits_calendar')) }}
