-- The 10 riskiest segments of each study. Ordering by the low end of the interval keeps a
-- handful of customers from topping the list by chance.
select
    study,
    feature,
    segment,
    label,
    customers,
    round(churn_rate, 3) as churn_rate,
    round(risk_ratio, 2) as risk_ratio,
    round(risk_ratio_low, 2) as at_least
from segment_risk
where risk_ratio_low > 1
qualify row_number() over (partition by study order by risk_ratio_low desc, feature asc, segment asc) <= 10
order by study asc, risk_ratio_low desc;
