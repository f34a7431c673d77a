-- One row per column of the file, with what could not be read, then stray dates and outages.
{{ churnmart.audit('events', ref('stg_wow__raw_events'), ref('stg_wow__events')) }}
union all by name
{{ churnmart.audit_calendar(ref('wow_calendar')) }}
