-- The 20 customers of each study to call first, and why.
select
    study,
    call_rank,
    customer_id,
    round(churn_probability, 3) as churn_probability,
    round(value_at_risk, 2) as value_at_risk,
    churn_period,
    reason_1,
    reason_2,
    reason_3
from call_list
where call_rank <= 20
order by study, call_rank;
