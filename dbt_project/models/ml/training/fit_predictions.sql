-- One row per churn fit and row that it was judged on, training rows included.
-- The model `fits` writes its parts beside itself. They outlive a failed run, hence the join.
{{ config(materialized='view') }}

select
    study,
    model,
    fold,
    split,
    customer_id,
    as_of,
    actual = 1 as churned,
    prediction as churn_probability
from churnmart_fits."{{ target.name }}_predictions"
semi join {{ ref('fits') }} using (task, study, model_id)
where task = 'churn'
