-- One row per study: what its offer costs, how well it works, and whether it is known whom it works for.
-- Closed campaigns count as trials of one offer, and their measured effect replaces the setting.
with measured as (
    select
        study,
        sum(trial_size * effect order by campaign) / sum(trial_size order by campaign) as effect,
        sum(trial_size * effect order by campaign) / nullif(sum(trial_size * control_churn_rate order by campaign), 0)
            as measured_rate,
        sqrt(sum(pow(trial_size * (effect_high - effect_low) / 2, 2) order by campaign))
        / sum(trial_size order by campaign) as effect_margin
    from (
        select *, treated_followed * control_followed / (treated_followed + control_followed) as trial_size
        from {{ ref('campaign_effects') }}
        where is_best
    )
    group by study
),

-- A customer's outcome, less what their risk foretold and signed by their arm, has their own effect for its mean.
signed as (
    select
        *,
        churned::integer - risk - avg(churned::integer - risk order by row_order) over arm as surprise,
        if(is_control, surprise, -surprise) * weight / sum(weight order by row_order) over arm as share_of_effect,
        share_of_effect * (0.5 - uplift_place) as against_random,
        share_of_effect * (risk_place - uplift_place) as against_risk
    from {{ ref('uplift_ranks') }}
    window arm as (partition by study, is_control)
),

-- The area between two uplift curves is the sum of those effects times the difference in place. Where there is
-- nothing to learn, each fold learns the others' noise and is tested on its own, which doubles the variance of the
-- lead over chance.
leads as (
    select
        study,
        sum(against_random order by row_order)
        / nullif(sqrt(2 * sum(pow(against_random, 2) order by row_order)), 0) as over_random,
        sum(against_risk order by row_order)
        / nullif(sqrt(sum(pow(against_risk, 2) order by row_order)), 0) as over_risk
    from signed
    group by study
)

select
    study,
    if(measured_rate is null, settings.offer_success_rate, greatest(measured_rate, -1)) as offer_success_rate,
    if(coalesce(measured_rate, settings.offer_success_rate) is null, null, settings.offer_cost) as offer_cost,
    measured_rate is not null as is_measured,
    measured.effect,
    measured.effect_margin,
    leads.over_random,
    leads.over_risk,
    coalesce(over_random > {{ churnmart.z95() }} and over_risk > 1.645, false) as ranks_by_uplift
from {{ churnmart.study_settings(offer_success_rate='double', offer_cost='double') }}
left join measured using (study)
left join leads using (study)
