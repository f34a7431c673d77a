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
        not exists (
            select 1
            from {{ ref('study_spells') }} as spells
            where
                spells.study = windows.study
                and spells.customer_id = windows.customer_id
                and spells.started_on < if(stretches.return_undoes_churn, windows.window_end, windows.as_of)
                and coalesce(spells.ended_on >= windows.window_end, true)
        ) as outcome
    from windows
    inner join {{ ref('study_calendars') }} as stretches
        on
            windows.study = stretches.study
            and windows.window_start >= stretches.covered_from
            and windows.window_end <= stretches.covered_until
),

ranked as (
    select *, {{ churnmart.mid_rank('churn_probability', 'study, scoring_id') }} as mid_rank
    from (
        select * from from_labels
        union all by name
        select * from from_spells
    ) as outcomes
)

select
    study,
    scoring_id,
    scored_at,
    model,
    as_of,
    count(*) as customers,
    count(*) filter (outcome) as churners,
    churners / customers as churn_rate,
    {{ churnmart.exact_sum('churn_probability', 18) }}::double / customers as mean_probability,
    (sum(mid_rank) filter (outcome) - churners * (churners + 1) / 2) / nullif(churners * (customers - churners), 0)
        as roc_auc,
    {{ churnmart.exact_sum('pow(churn_probability - outcome::integer, 2)', 18) }}::double / customers as brier_score,
    avg(outcome::integer) filter (predicted_churn) as precision,
    avg(predicted_churn::integer) filter (outcome) as recall
from ranked
group by study, scoring_id, scored_at, model, as_of
order by study, scored_at
