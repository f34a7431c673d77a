-- One row per model, the champion first and the others by their log loss on validation rows.
{% set main_metrics = ['roc_auc', 'average_precision', 'log_loss', 'brier_score', 'accuracy', 'precision', 'recall', 'f1'] %}

with metrics as (
    select
        study,
        model,
        {% for metric in main_metrics %}
            avg(value order by fold) filter (split = 'validation' and metric = '{{ metric }}') as {{ metric }}_mean,
            stddev_pop(value order by fold) filter (split = 'validation' and metric = '{{ metric }}') as {{ metric }}_std,
        {% endfor %}
        avg(value order by fold) filter (split = 'train' and fold > 0 and metric = 'roc_auc') as train_roc_auc_mean,
        avg(value order by fold) filter (split = 'train' and fold > 0 and metric = 'accuracy') as train_accuracy_mean,
        stddev_pop(value order by fold) filter (split = 'train' and fold > 0 and metric = 'accuracy') as train_accuracy_std,
        max(value) filter (split = 'test' and metric = 'roc_auc') as test_roc_auc,
        max(value) filter (split = 'test' and metric = 'log_loss') as test_log_loss,
        max(value) filter (split = 'test' and metric = 'accuracy') as test_accuracy
    from {{ ref('model_metrics') }}
    group by study, model
),

-- What always answering with the majority gets, and what guessing gets, whatever the candidates.
classes as (
    select
        study,
        model,
        count(distinct customer_id) filter (split = 'validation' and churned) as churners,
        count(distinct customer_id) filter (split = 'validation' and not churned) as stayers,
        count(*) filter (split = 'test' and churned) as test_churners,
        count(*) filter (split = 'test' and not churned) as test_stayers,
        avg(churned::integer) filter (split = 'validation') as base_rate
    from {{ ref('predictions') }}
    group by study, model
),

fits as (
    select study, model, classifier, is_champion, sum(fit_seconds) as fit_seconds
    from {{ ref('fits') }}
    group by all
),

joined as (
    select
        *,
        {{ churnmart.auc_margin('roc_auc_mean', 'churners', 'stayers') }} as margin,
        {{ churnmart.auc_margin('test_roc_auc', 'test_churners', 'test_stayers') }} as test_margin
    from metrics
    inner join classes using (study, model)
    inner join fits using (study, model)
)

select
    study,
    model,
    cast(row_number() over (partition by study order by is_champion desc, log_loss_mean asc, model asc) as integer)
        as rank,
    is_champion,
    classifier,
    columns('_(mean|std)$'),
    roc_auc_mean - least(margin, roc_auc_mean) as roc_auc_low,
    roc_auc_mean + least(margin, 1 - roc_auc_mean) as roc_auc_high,
    test_roc_auc,
    test_roc_auc - least(test_margin, test_roc_auc) as test_roc_auc_low,
    test_roc_auc + least(test_margin, 1 - test_roc_auc) as test_roc_auc_high,
    test_log_loss,
    test_accuracy,
    accuracy_mean / greatest(base_rate, 1 - base_rate) as accuracy_lift,
    average_precision_mean / nullif(base_rate, 0) as average_precision_lift,
    fit_seconds
from joined
order by study, rank
