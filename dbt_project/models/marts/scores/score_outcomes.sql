-- One row per past scoring whose outcomes have arrived: how its scores fared.
with scored as (
    select history.*
    from {{ ref('score_history') }} as history
    inner join {{ ref('study_settings') }} as today using (study)
    -- An example's simulated customers are not those of the real file, whatever their ids.
    where history.churned is not true and (history.data_origin = 'simulated') = (today.data_origin = 'simulated')
),

-- In a customer table, an outcome is a label that was blank, or any label once some have changed.
from_labels as (
    select scored.*, today.churned as outcome
    from scored
    inner join {{ ref('study_rows') }} as today
        on
            scored.study = today.study
            and scored.customer_id = today.customer_id
            and scored.as_of is not distinct from today.as_of
    where
        today.churned is not null
        and scored.study not in (select calendars.study from {{ ref('study_calendars') }} as calendars)
        -- A row number may be another customer in the next export.
        and scored.study not in (
            select settings.study from {{ churnmart.study_settings(generated_ids='boolean') }} where generated_ids
        )
    qualify
        scored.churned is null
        or bool_or(today.churned and not scored.churned) over (partition by scored.study, scored.scoring_id)
),

windows as (
    select
        scored.*,
        scored.as_of + gap_days as window_start,
        window_start + scored.label_period_days as window_end
    from scored
    inner join {{ churnmart.study_settings(gap_days='integer', horizon_days='integer') }} using (study)
    where scored.label_period_days = horizon_days
),

-- An old cutoff is seldom one of today's, so its labels are read off the spells.
from_spells as (
    select
        windows.*,
        {{ churnmart.left_by_spells('windows', 'stretches') }} as outcome
    from windows
    inner join {{ ref('study_calendars') }} as stretches
        on
            windows.study = stretches.study
            and windows.window_start >= stretches.covered_from
            and windows.window_end <= stretches.covered_until
),

outcomes as (
    select * from from_labels
    union all by name
    select * from from_spells
),

-- A score is the chance of churn without an offer.
untreated as (
    select *, offer_weight::decimal(38, 6) as weight, weight * outcome::integer as hit
    from ({{ churnmart.without_offers('outcomes') }})
),

ranked as (
    select
        *,
        sum(weight - hit) over (partition by study, scoring_id order by churn_probability)
        - sum(weight - hit) over (partition by study, scoring_id, churn_probability) / 2 as stayers_below
    from untreated
)

select
    study,
    scoring_id,
    scored_at,
    model,
    as_of,
    count(*) as customers,
    count(*) filter (outcome) as churners,
    sum(hit) / sum(weight) as churn_rate,
    {{ churnmart.exact_sum('weight * churn_probability', 18) }} / sum(weight) as mean_probability,
    {{ churnmart.exact_sum('hit * stayers_below') }} / nullif(sum(hit)::double * sum(weight - hit), 0) as roc_auc,
    {{ churnmart.exact_sum('weight * pow(churn_probability - outcome::integer, 2)', 18) }} / sum(weight) as brier_score,
    sum(hit) filter (predicted_churn) / sum(weight) filter (predicted_churn) as precision,
    sum(hit * predicted_churn::integer) / nullif(sum(hit), 0) as recall
from ranked
group by study, scoring_id, scored_at, model, as_of
order by study, scored_at
