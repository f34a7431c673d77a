-- One row per scoring and customer: the stored scorings, and this build's if it is new.
-- A scoring's id is a digest of what it says, so the same data is never added twice.
with scores as (
    select study, customer_id, as_of, churned, churn_probability, predicted_churn, risk_rank
    from {{ ref('customer_scores') }}
    where churn_probability is not null
),

scorings as (
    select
        study,
        left(md5(concat(
            model_id, bit_xor(md5_number(concat_ws(':', customer_id, scores.as_of, churn_probability, predicted_churn)))
        )), 12) as scoring_id,
        timezone('UTC', now()) as scored_at,
        data_origin,
        champion as model,
        model_id,
        label_period_days
    from scores
    inner join {{ ref('studies') }} using (study)
    group by study, data_origin, champion, model_id, label_period_days
)

select * from {{ ref('stored_scores') }}
union all by name
select *
from scorings
anti join {{ ref('stored_scores') }} using (study, scoring_id)
inner join scores using (study)
