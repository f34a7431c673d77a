-- One row per task, study and feature: its weight in the champion's refit.
{{ config(materialized='view') }}

select *
from churnmart_fits."{{ target.name }}_importances"
semi join {{ ref('fits') }} using (task, study, model_id)
