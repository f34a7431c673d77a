-- One row per cutoff and avatar at risk there.
{{ churnmart.activity_labels('wow') }}
