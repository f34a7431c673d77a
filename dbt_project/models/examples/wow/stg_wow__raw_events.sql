-- One row per row of the file.
{{ config(materialized='view') }}

{{ churnmart.raw_rows('wow', 'events') }}
