-- One row per study and customer, at the latest cutoff. A model that is no better than chance calls nobody.
with at_risk as (
    select study, customer_id, as_of, if(churned, 'churned', 'active') as status, churned
    from {{ ref('study_rows') }}
    where is_latest
),

lapsed as (
    select study, customer_id, calendars.data_end as as_of, 'lapsed' as status
    from {{ ref('study_customers') }}
    inner join (select distinct study, data_end from {{ ref('study_calendars') }}) as calendars using (study)
    anti join at_risk using (study, customer_id)
),

usable as (
    select study, threshold, threshold_rule
    from {{ ref('thresholds') }}
    semi join (select * from {{ ref('leaderboard') }} where is_champion and beats_chance) using (study, model)
),

priced as (
    select
        customers.*,
        worth.customer_value,
        coalesce(worth.is_value_typical, false) as is_value_typical,
        scores.churn_probability,
        scores.fold,
        settings.max_contacts,
        renewals.next_renewal_on,
        renewals.leaves_on,
        coalesce(renewals.cannot_leave, false) as cannot_leave,
        status = 'active' and churn_probability is not null as is_ranked,
        -- Nothing is at risk from a customer who has already left.
        if(status = 'active', churn_probability * customer_value, null) as value_at_risk,
        -- An offer can do no more than take the risk away.
        case
            when ranks_by_uplift then greatest(least(scores.uplift, churn_probability), churn_probability - 1)
            when is_measured then churn_probability * offer_success_rate
        end as own_uplift,
        if(status = 'active', coalesce(own_uplift, churn_probability * offer_success_rate) * customer_value, null)
        - offer_cost as expected_gain,
        if(ranks_by_uplift, own_uplift * coalesce(customer_value, 1), value_at_risk) as priority,
        ranks_by_uplift and own_uplift < 0 as is_driven_away,
        case
            when threshold_rule = 'profit' then coalesce(expected_gain > 0, {{ churnmart.is_worth_a_call() }})
            when ranks_by_uplift and threshold_rule = 'f1' then own_uplift > 0
            else churn_probability >= threshold
        end as pays_to_call,
        if(pays_to_call, cannot_leave is not true and not is_driven_away, pays_to_call) as is_worth_a_call,
        -- A budget goes to the top of the list, and the user's own threshold says who may have it.
        threshold_rule = 'setting' and max_contacts is not null and not is_worth_a_call as is_ruled_out
    from at_risk as customers
    inner join {{ churnmart.study_settings(max_contacts='bigint') }} using (study)
    inner join {{ ref('offers') }} using (study)
    left join {{ ref('scores') }} as scores using (study, customer_id)
    left join {{ ref('study_renewals') }} as renewals using (study, customer_id)
    left join usable using (study)
    left join (select * from {{ ref('customer_values') }} where is_latest) as worth using (study, customer_id)
),

ranked as (
    select
        *,
        if(is_ranked, row_number() over (peers order by churn_probability desc, customer_id asc), null) as risk_rank,
        if(is_ranked and is_worth_a_call is not null and not is_driven_away, row_number() over (
            peers
            order by
                is_driven_away asc, cannot_leave asc, is_ruled_out asc, priority desc, churn_probability desc,
                customer_id asc
        ), null) as call_rank
    from priced
    window peers as (partition by study, is_ranked)
),

budgets as (
    select study, least(max_contacts, count(*) filter (is_worth_a_call)) as calls
    from priced
    where is_ranked and max_contacts is not null
    group by study, max_contacts
)

select
    study,
    customer_id,
    as_of,
    status,
    churned,
    churn_probability,
    coalesce(call_rank <= budgets.calls, is_worth_a_call) as predicted_churn,
    risk_rank,
    customer_value,
    value_at_risk,
    expected_gain,
    fold,
    call_rank,
    is_value_typical,
    next_renewal_on,
    leaves_on is not null as has_given_notice,
    leaves_on,
    own_uplift as uplift
from ranked
left join budgets using (study)
union all by name
select
    lapsed.*,
    worth.customer_value,
    coalesce(worth.is_value_typical, false) as is_value_typical,
    false as has_given_notice
from lapsed
left join (select * from {{ ref('customer_values') }} where is_lapsed) as worth using (study, customer_id)
order by study, risk_rank, customer_id
