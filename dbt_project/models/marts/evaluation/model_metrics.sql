-- One row per model, split, fold and metric.
with at_threshold as (
    select
        study,
        model,
        split,
        fold,
        true_positives + false_negatives as churners,
        true_negatives + false_positives as stayers,
        {{ churnmart.setting('churn_weight', 'double') }} as churn_weight,
        (true_positives + true_negatives) / (churners + stayers) as accuracy,
        (churn_weight * true_positives + true_negatives) / nullif(churn_weight * churners + stayers, 0)
            as weighted_accuracy,
        (true_positives / nullif(churners, 0) + true_negatives / nullif(stayers, 0)) / 2 as balanced_accuracy
    from {{ ref('confusion_matrix') }}
    inner join {{ ref('study_settings') }} using (study)
),

wide as (
    select
        at_threshold.* exclude (churners, stayers, churn_weight),
        report.precision,
        report.recall,
        report.f1
    from at_threshold
    inner join {{ ref('classification_report') }} as report using (study, model, split, fold)
    where report.label = 'churned'
),

calls as (
    select
        *,
        if({{ churnmart.is_worth_a_call() }}, churned::integer * customer_value * offer_success_rate - offer_cost, 0)
            as gain
    from {{ ref('predictions') }}
    inner join {{ ref('thresholds') }} using (study, model)
    inner join {{ ref('offers') }} using (study)
    where offer_cost is not null and customer_value is not null
),

of_probabilities as (
    select study, model, fold, split, metric, value
    from {{ ref('fit_metrics') }}
    where task = 'churn'
)

select * from (unpivot wide on columns(* exclude (study, model, split, fold)) into name metric value value)
union all by name
select * from of_probabilities
union all by name
select study, model, split, fold, 'profit' as metric, {{ churnmart.exact_sum('gain') }}::double as value
from calls
group by study, model, split, fold
order by all
