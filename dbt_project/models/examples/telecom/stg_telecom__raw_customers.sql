-- One row per row of the file, every cell as text.
{{ config(materialized='view') }}

{{ churnmart.raw_rows('telecom', 'customers') }}
