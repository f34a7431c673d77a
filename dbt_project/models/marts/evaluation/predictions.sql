-- One row per model and labelled row, from the fit that held the row out.
select
    study,
    model,
    split,
    fold,
    customer_id,
    as_of,
    churned,
    churn_probability,
    customer_value
from {{ ref('fit_predictions') }}
where split in ('validation', 'test')
