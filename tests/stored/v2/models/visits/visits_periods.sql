-- One row per customer and period in which they were active.
{{ churnmart.activity_periods('visits') }}
