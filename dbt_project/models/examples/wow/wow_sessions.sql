-- One row per play session.
{{ churnmart.sessions(ref('wow_events')) }}
