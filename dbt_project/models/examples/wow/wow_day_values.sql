-- One row per avatar, day and zone visited.
{{ churnmart.day_values('wow') }}
