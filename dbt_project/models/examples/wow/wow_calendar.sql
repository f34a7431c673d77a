-- One row per stretch of days that the log covers.
{{ churnmart.activity_calendar('wow', churnmart.cleaned(ref('stg_wow__events'))) }}
