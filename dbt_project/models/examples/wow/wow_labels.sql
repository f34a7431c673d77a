-- One row per cutoff and avatar at risk there.
{{ churnmart.activity_labels('wow', ref('wow_days'), ref('wow_calendar')) }}
