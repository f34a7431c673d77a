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
    customer_value,
    coalesce(stand_ins.offer_weight, 1) as weight
from {{ ref('fit_predictions') }} as held_out
left join {{ ref('customer_values') }} as worth
    on
        held_out.study = worth.study
        and held_out.customer_id = worth.customer_id
        and held_out.as_of is not distinct from worth.as_of
left join (select study, customer_id, as_of, offer_weight from {{ ref('splits') }} where offer_weight != 1) as stand_ins
    on
        held_out.study = stand_ins.study
        and held_out.customer_id = stand_ins.customer_id
        and held_out.as_of is not distinct from stand_ins.as_of
where split in ('validation', 'test')
