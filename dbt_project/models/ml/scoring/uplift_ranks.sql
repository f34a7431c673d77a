-- One row per customer that uplift learned from, with their place by an uplift that did not see them, and by risk.
-- Places run from 0, the first to call, to 1. They are taken within each arm, whose scores come from different fits.
{{ config(materialized='view') }}

with held_out as (
    select study, customer_id, prediction as uplift
    from churnmart_fits."{{ target.name }}_predictions"
    semi join {{ ref('fits') }} using (task, study, model_id)
    where task = 'uplift' and split = 'validation'
),

scored as (
    select
        study,
        campaign,
        outcomes.is_control,
        outcomes.churned,
        trials.weight,
        trials.row_order,
        held_out.uplift,
        coalesce(outcomes.churn_probability, scores.churn_probability, 0) as risk
    from {{ ref('uplift_splits') }} as trials
    inner join held_out using (study, customer_id)
    inner join {{ ref('campaign_outcomes') }} as outcomes using (study, campaign, customer_id)
    left join {{ ref('scores') }} as scores using (study, customer_id)
)

select
    *,
    (row_number() over (arm order by uplift desc, row_order asc) - 0.5) / count(*) over arm as uplift_place,
    (row_number() over (arm order by risk desc, row_order asc) - 0.5) / count(*) over arm as risk_place
from scored
window arm as (partition by study, is_control)
