-- One row per logistic model, fold and term, in the features' own units.
select * exclude (task, model_id)
from {{ ref('fit_coefficients') }}
where task = 'churn'
order by all
