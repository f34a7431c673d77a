-- One row per campaign and offer: what it did to churn, and what that earned.
with valued as (
    select outcomes.*, if(is_drawn, outcomes.customer_value, today.customer_value) as worth
    from {{ ref('campaign_outcomes') }} as outcomes
    left join (select * from {{ ref('customer_values') }} where as_of is null) as today using (study, customer_id)
),

arms as (
    select
        study,
        campaign,
        arm,
        is_control,
        any_value(as_of) as as_of,
        any_value(as_of + window_days) as closes_on,
        any_value(offer_cost) as drawn_cost,
        {{ churnmart.exact_sum('worth * churned::integer') }}::double / count(churned) as lost_value,
        {{ churnmart.exact_sum('churn_probability', 12) }} filter (churned is not null)::double / count(churned)
            as risk,
        var_pop(churn_probability order by customer_id) / count(churned) as risk_variance
    from valued
    group by study, campaign, arm, is_control
),

unlike as (
    select study, string_agg(coalesce(source_name, feature), ', ' order by feature) as names
    from {{ ref('column_roles') }}
    where reason = 'it differs between the arms of the experiment'
    group by study
)

select
    study,
    campaign,
    arm,
    if(is_closed, 'closed', 'running') as status,
    offer.as_of,
    offer.closes_on,
    treated,
    control,
    treated_churn_rate,
    control_churn_rate,
    effect,
    if(effect is null, null, effect_low) as effect_low,
    if(effect is null, null, effect_high) as effect_high,
    effect * treated as customers_saved,
    coalesce(offer.drawn_cost, settings.offer_cost) * treated as cost,
    if(is_closed, (controls.lost_value - offer.lost_value) * treated - cost, null) as profit,
    case
        when effect is null or has_lost_too_many then null
        when effect_low > 0 then 'lowered churn'
        when effect_high < 0 then 'raised churn'
        else 'no clear effect'
    end as verdict,
    if(is_closed, treated - treated_followed, null) as treated_not_followed,
    if(is_closed, control - control_followed, null) as control_not_followed,
    nullif(concat_ws(
        ' ',
        if(treated_not_followed + control_not_followed > 0, printf(
            '%,d of the treated and %,d of the control group could not be followed.',
            treated_not_followed, control_not_followed
        ), null),
        if(has_lost_too_many, 'That is too many, or too uneven, for a verdict.', null),
        -- Arms that are within a tenth of each other were meant to be equal.
        if(
            not is_drawn and abs(treated - control) between 2.58 * sqrt(treated + control) and 0.1 * control,
            printf('Arms of %,d and %,d are further from equal than chance makes them.', treated, control), null
        ),
        if(
            abs(offer.risk - controls.risk) > 3.29 * sqrt(offer.risk_variance + controls.risk_variance) + 1e-9,
            'The arms differed in risk before the offer.', null
        ),
        if(
            is_drawn, null,
            'The arms differ in ' || unlike.names || ': either that was recorded after the offer, '
            || 'or they were not drawn at random and the effect is biased.'
        )
    ), '') as doubts
from {{ ref('campaign_effects') }}
inner join arms as offer using (study, campaign, arm)
inner join (select * exclude (arm) from arms where is_control) as controls using (study, campaign)
left join {{ churnmart.study_settings(offer_cost='double') }} using (study)
left join unlike using (study)
order by study, campaign, arm
