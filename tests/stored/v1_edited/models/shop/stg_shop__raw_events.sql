-- One row per row of the study's events_file, every cell as text. Its path is in dbt_project.yml.
{{ config(materialized='view') }}

{{ churnmart.raw_rows('shop', 'events') }}
