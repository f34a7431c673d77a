-- One row per model, the champion first and the others by their log loss on validation rows.
with over_folds as (
    select
        study,
        model,
        if(split = 'validation', metric, split || '_' || metric) as figure,
        avg(value order by fold) as mean,
        if(count(*) > 1, stddev_pop(value order by fold), null) as spread
    from {{ ref('model_metrics') }}
    where fold > 0 or split = 'test'
    group by all
),

metrics as (
    select
        study,
        model,
        {% for figure in [
            'roc_auc', 'average_precision', 'log_loss', 'brier_score', 'accuracy', 'precision', 'recall', 'f1',
            'train_roc_auc', 'train_accuracy'
        ] %}
            max(mean) filter (figure = '{{ figure }}') as {{ figure }}_mean,
            max(spread) filter (figure = '{{ figure }}') as {{ figure }}_std,
        {% endfor %}
        max(mean) filter (figure = 'test_roc_auc') as test_roc_auc,
        max(mean) filter (figure = 'test_log_loss') as test_log_loss,
        max(mean) filter (figure = 'test_accuracy') as test_accuracy
    from over_folds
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
    where task = 'churn'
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
    fit_seconds,
    coalesce(roc_auc_low > 0.5, false) and coalesce(test_roc_auc_high >= 0.55 and test_roc_auc > 0.5, true)
        as beats_chance
from joined
order by study, rank
