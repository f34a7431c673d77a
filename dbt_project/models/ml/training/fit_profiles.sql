-- One row per task, study, feature and segment: how the rows that the models learned from were spread.
{{ config(materialized='view') }}

select *
from churnmart_fits."{{ target.name }}_profiles"
semi join {{ ref('fits') }} using (task, study, model_id)
