-- One row per customer and period in which they were active.
{{ churnmart.activity_periods('visits', ref('visits_days'), ref('visits_calendar')) }}
