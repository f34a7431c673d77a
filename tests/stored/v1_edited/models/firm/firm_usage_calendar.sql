-- One row per stretch of days that the log covers.
{{ churnmart.activity_calendar('firm', ref('firm_days')) }}
