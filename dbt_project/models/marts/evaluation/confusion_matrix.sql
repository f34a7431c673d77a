-- One row per model, split and fold, at the model's threshold.
select
    study,
    model,
    split,
    fold,
    threshold,
    count(*) filter (not churned and churn_probability < threshold) as true_negatives,
    count(*) filter (not churned and churn_probability >= threshold) as false_positives,
    count(*) filter (churned and churn_probability < threshold) as false_negatives,
    count(*) filter (churned and churn_probability >= threshold) as true_positives
from {{ ref('fit_predictions') }}
inner join {{ ref('thresholds') }} using (study, model)
where split is not null
group by all
order by all
