-- One row per stretch of days that the events cover.
{{ churnmart.activity_calendar('visits') }}
