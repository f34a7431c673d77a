-- One row per model and labelled row, from the fit that held the row out.
select
    held_out.study,
    model,
    split,
    fold,
    held_out.customer_id,
    held_out.as_of,
    churned,
    churn_probability,
    customer_value
from {{ ref('fit_predictions') }} as held_out
left join {{ ref('customer_values') }} as worth
    on
        held_out.study = worth.study
        and held_out.customer_id = worth.customer_id
        and held_out.as_of is not distinct from worth.as_of
where split in ('validation', 'test')
