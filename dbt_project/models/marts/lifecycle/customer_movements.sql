-- One row per study, customer and month whose last day found them otherwise than the month before.
{{ config(materialized='view') }}

select * from {{ ref('study_movements') }}
