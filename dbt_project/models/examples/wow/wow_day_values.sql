-- One row per avatar, day and zone visited.
{{ config(materialized='by_day') }}

{{ churnmart.day_values(ref('wow_events'), ['zone']) }}
