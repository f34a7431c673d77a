-- One row per logistic fit and term.
{{ config(materialized='view') }}

select *
from churnmart_fits."{{ target.name }}_coefficients"
semi join {{ ref('fits') }} using (task, study, model_id)
