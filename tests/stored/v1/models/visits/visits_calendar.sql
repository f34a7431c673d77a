-- One row per stretch of days that the data covers.
{{ churnmart.activity_calendar('visits', ref('visits_days')) }}
