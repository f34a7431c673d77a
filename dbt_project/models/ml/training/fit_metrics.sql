-- One row per fit, split and metric that needs no threshold.
{{ config(materialized='view') }}

select *
from churnmart_fits."{{ target.name }}_metrics"
semi join {{ ref('fits') }} using (task, study, model_id)
