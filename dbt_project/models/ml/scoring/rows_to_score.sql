-- One row per customer at the latest cutoff, with the champion's fit that never saw their outcome:
-- the one that held them out, or else the refit on all labelled rows, which is fold -1.
-- A contract may leave only a range of answers.
{{ config(materialized='view') }}

with held_out as (
    select study, customer_id, as_of, fold
    from {{ ref('fit_predictions') }}
    semi join (select study, model from {{ ref('fits') }} where task = 'churn' and is_champion) using (study, model)
    where split is distinct from 'train'
)

select
    study_rows.study,
    study_rows.customer_id,
    study_rows.as_of,
    study_rows.churned,
    coalesce(held_out.fold, -1) as fold,
    coalesce(renewals.lowest, 0) as lowest,
    coalesce(renewals.highest, 1) as highest,
    coalesce(uplift_splits.fold, -1) as uplift_fold
from {{ ref('study_rows') }} as study_rows
left join {{ ref('study_renewals') }} as renewals using (study, customer_id)
left join {{ ref('uplift_splits') }} as uplift_splits using (study, customer_id)
left join held_out
    on
        study_rows.study = held_out.study
        and study_rows.customer_id = held_out.customer_id
        and study_rows.as_of is not distinct from held_out.as_of
where study_rows.is_latest
