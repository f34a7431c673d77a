-- One row per campaign and customer, with whether they churned in its window. A past experiment is a closed campaign.
with drawn as (
    select
        *,
        arm = 'control' as is_control,
        gap_days + horizon_days as window_days,
        as_of + window_days as window_end,
        timezone('UTC', now())::date - drawn_at::date as age_days
    from {{ ref('stored_campaigns') }}
    left join {{ churnmart.study_settings(gap_days='integer', horizon_days='integer', label_period_days='integer') }}
        using (study)
),

ends as (select study, max(covered_until) as known_until from {{ ref('study_calendars') }} group by study),

known as (select distinct study, customer_id from {{ ref('study_spells') }} semi join drawn using (study)),

-- A customer who is gone from the export altogether cannot be followed, nor can anybody through an outage.
from_spells as (
    select
        drawn.* exclude (churned, is_closed, is_final),
        coalesce(
            case
                when stretches.study = known.study then {{ churnmart.left_by_spells('drawn', 'stretches') }}
            end,
            drawn.churned
        ) as churned,
        drawn.window_end <= ends.known_until as is_closed,
        false as is_final
    from drawn
    inner join ends using (study)
    left join known using (study, customer_id)
    left join {{ ref('study_calendars') }} as stretches
        on
            drawn.study = stretches.study
            and drawn.as_of + drawn.gap_days >= stretches.covered_from
            and drawn.window_end <= stretches.covered_until
),

-- A table has no dates. An outcome is a label that was blank, or any label once some have changed.
labelled as (
    select
        drawn.*,
        today.customer_id is not null as is_present,
        was_labelled and not bool_or(was_labelled and today.churned is true) over (partition by drawn.study, campaign)
            as has_old_label,
        if(drawn.is_final or has_old_label, drawn.churned, coalesce(today.churned, drawn.churned)) as outcome
    from drawn
    left join {{ ref('study_rows') }} as today
        on
            drawn.study = today.study
            and drawn.customer_id = today.customer_id
            and drawn.as_of is not distinct from today.as_of
    where drawn.study not in (select ends.study from ends)
),

-- Its window has closed once most blanks are filled in. Where all had labels, it takes the label's period, or about a
-- period's churn: a table that is refreshed daily has its first leavers long before that.
progress as (
    select
        study,
        campaign,
        max(age_days >= coalesce(label_period_days, 30)) as is_overdue,
        count(outcome) filter (is_control) as controls,
        avg(outcome::integer) filter (is_control) as control_rate,
        count(*) filter (not was_labelled and is_present) as blanks,
        bool_or(is_closed) or if(
            5 * blanks >= count(*),
            count(outcome) filter (not was_labelled) >= 0.8 * blanks,
            count(outcome) > 0 and is_overdue
            or avg(outcome::integer) >= avg(churn_probability) / 3 and count(outcome) >= count(*) / 2
            and {{ churnmart.wilson('control_rate', 'controls', 1) }} >= 0.8 * avg(churn_probability)
        ) as has_closed
    from labelled
    group by study, campaign
),

from_labels as (
    select
        labelled.* exclude (churned, is_closed, is_final),
        outcome as churned,
        coalesce(has_closed, false) as is_closed,
        coalesce(has_closed and is_overdue, false) as is_final
    from labelled
    inner join progress using (study, campaign)
),

experiments as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.experiment(study) }})
    {% endcall %}
),

refusals as (
    select
        error(concat(
            'churn_studies.', study, '.control_value must be one of the arms, and not the only one: ',
            string_agg(distinct own_arm, ', ' order by own_arm)
        )) as fault
    from experiments
    group by study
    having count(distinct is_control) < 2
),

together as (
    select * from from_spells
    union all by name
    select * from from_labels
    union all by name
    select *, own_arm as arm, true as is_closed from experiments
)

select
    study,
    campaign,
    customer_id,
    arm,
    is_control,
    avg(is_control::integer) over whole as control_share,
    drawn_at is not null as is_drawn,
    drawn_at,
    as_of,
    window_days,
    churn_probability,
    customer_value,
    offer_cost,
    churned,
    is_closed,
    is_final,
    coalesce(has_old_label and is_present and churned is null, false) as has_old_label,
    -- A table's labels show an offer until a year has passed.
    count(churned) over whole > 0 and coalesce(age_days, 0) < 365 as has_changed_labels
from together
where (select max(fault) from refusals) is null
window whole as (partition by study, campaign)
