-- One row per customer that uplift learns from: in the latest closed campaign that had them, with its best offer or
-- in its control group. Campaigns count as trials of one offer. Folds are dealt within each arm and outcome.
with trials as (
    select outcomes.*, md5_number_upper('uplift:' || coalesce(shuffle_key::varchar, customer_id)) as key
    from {{ ref('campaign_outcomes') }} as outcomes
    inner join (select study, campaign, arm as best_arm from {{ ref('campaign_effects') }} where is_best)
        using (study, campaign)
    -- A table without ids has its rows in any order.
    left join (
        select study, customer_id, shuffle_key from {{ ref('study_rows') }}
        semi join (select * from {{ ref('campaign_effects') }} where not is_drawn) using (study)
    ) using (study, customer_id)
    where churned is not null and (is_control or arm = best_arm)
    qualify row_number() over (partition by study, customer_id order by drawn_at desc nulls last, campaign asc) = 1
),

sampled as (
    select
        *,
        churned::integer + 2 * (not is_control)::integer as outcome,
        row_number() over (partition by study order by key) as row_order
    from trials
    inner join {{ churnmart.study_settings(max_training_rows='bigint') }} using (study)
    qualify row_order <= max_training_rows
)

select
    study,
    campaign,
    is_drawn,
    customer_id,
    cast(null as date) as as_of,
    outcome,
    row_order,
    cast(
        1 + row_number() over (partition by study order by outcome, row_order)
        % if(count(*) over (partition by study) > 5000, 3, 5) as integer
    ) as fold,
    'validation' as split,
    true as is_training,
    cast(null as date) as known_on,
    cast(null as date) as trains_until,
    -- Each campaign's arms get the shares that all have together, or a campaign's own churn would pass for an effect.
    count(*) over (partition by study, is_control) / count(*) over (partition by study)
    * count(*) over (partition by study, campaign) / count(*) over (partition by study, campaign, is_control) as weight
from sampled
