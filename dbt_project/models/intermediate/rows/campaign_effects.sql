-- One row per campaign and offer: churn in its arm and in the control group, counted by assignment.
with arms as (
    select
        study,
        campaign,
        arm,
        is_control,
        is_drawn,
        is_closed,
        count(*) as assigned,
        count(churned) as followed,
        greatest(1, count(*) filter (not has_old_label)) as due,
        avg(churned::integer) filter (is_closed) as churn_rate
    from {{ ref('campaign_outcomes') }}
    group by all
),

compared as (
    select
        study,
        campaign,
        offers.arm,
        offers.is_drawn,
        offers.is_closed,
        offers.assigned as treated,
        controls.assigned as control,
        offers.followed as treated_followed,
        controls.followed as control_followed,
        offers.due as treated_due,
        controls.due as control_due,
        offers.churn_rate as treated_churn_rate,
        controls.churn_rate as control_churn_rate,
        control_churn_rate - treated_churn_rate as effect
    from arms as offers
    inner join (select * from arms where is_control) as controls using (study, campaign)
    where not offers.is_control
)

select
    * exclude (treated_due, control_due),
    {% for name, side in [('effect_low', -1), ('effect_high', 1)] %}
        {{ churnmart.newcombe(
            'control_churn_rate', 'control_followed', 'treated_churn_rate', 'treated_followed', side
        ) }} as {{ name }},
    {% endfor %}
    -- Churn that hides in a fifth of the customers, or in those of one arm, could be the whole effect. A label that the
    -- export did not renew for anybody hides none.
    is_closed and (
        is_drawn and treated_followed + control_followed < 0.8 * (treated_due + control_due)
        or {{ churnmart.differ(
            'treated_followed / treated_due', 'treated_due', 'control_followed / control_due', 'control_due'
        ) }}
    ) as has_lost_too_many,
    effect is not null and not has_lost_too_many
    and row_number() over (partition by study, campaign order by effect desc, arm asc) = 1 as is_best
from compared
