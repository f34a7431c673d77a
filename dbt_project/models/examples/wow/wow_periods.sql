-- One row per avatar and spell of play.
{{ churnmart.activity_periods('wow', ref('wow_days'), ref('wow_calendar')) }}
