-- One row per logistic model, fold and term, in the features' own units.
select
    study,
    model,
    fold,
    unnest(coefficients, max_depth := 2)
from {{ ref('fits') }}
order by all
