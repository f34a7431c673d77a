-- One row per avatar and spell of play.
{{ churnmart.activity_periods('wow') }}
