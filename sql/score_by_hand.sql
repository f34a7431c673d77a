-- A logistic model's probability for each telco test customer, worked out from its coefficients.
with coefficients as (
    select *
    from model_coefficients
    where study = 'telco' and model = 'logistic_small' and fold = 0
),

log_odds as (
    select
        customers.customer_id,
        sum(coefficients.coefficient * case coefficients.term
            when '(intercept)' then 1
            when 'tenure' then customers.tenure
            when 'monthly_charges' then customers.monthly_charges
            when 'contract = ' || customers.contract then 1
            else 0
        end) as total
    from telco_features as customers
    cross join coefficients
    group by customers.customer_id
)

select
    log_odds.customer_id,
    predictions.churn_probability as from_the_model,
    1 / (1 + exp(-log_odds.total)) as by_hand
from log_odds
inner join predictions on log_odds.customer_id = predictions.customer_id
where predictions.study = 'telco' and predictions.model = 'logistic_small' and predictions.split = 'test'
order by by_hand desc;
