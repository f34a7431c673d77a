-- One row per study and customer, at the latest cutoff.
with at_risk as (
    select study, customer_id, as_of, if(churned, 'churned', 'active') as status, churned, customer_value
    from {{ ref('study_rows') }}
    where is_latest
),

lapsed as (
    select distinct study, customer_id, calendars.data_end as as_of, 'lapsed' as status
    from {{ ref('study_spells') }}
    inner join (select distinct study, data_end from {{ ref('study_calendars') }}) as calendars using (study)
    anti join at_risk using (study, customer_id)
),

customers as (
    select * from at_risk
    union all by name
    select * from lapsed
)

select
    study,
    customer_id,
    customers.as_of,
    status,
    customers.churned,
    churn_probability,
    churn_probability >= threshold as predicted_churn,
    case
        when status = 'active' and churn_probability is not null
            then row_number() over (partition by study, status order by churn_probability desc, customer_id asc)
    end as risk_rank,
    customers.customer_value,
    -- Nothing is at risk from a customer who has already left.
    if(status = 'active', churn_probability * customers.customer_value, null) as value_at_risk,
    value_at_risk * offer_success_rate - offer_cost as expected_gain,
    scores.fold
from customers
inner join {{ churnmart.study_settings(offer_success_rate='double', offer_cost='double') }} using (study)
left join {{ ref('scores') }} as scores using (study, customer_id)
left join (select study, threshold from {{ ref('thresholds') }} where is_champion) using (study)
order by study, risk_rank, customer_id
