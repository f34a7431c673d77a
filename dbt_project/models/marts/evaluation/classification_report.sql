-- One row per model, split, fold and class or average. As in scikit-learn, 0/0 counts as 0.
with classes as (
    select
        study,
        model,
        split,
        fold,
        unnest(['churned', 'stayed']) as label,
        unnest([true_positives, true_negatives]) as hits,
        unnest([true_positives + false_positives, true_negatives + false_negatives]) as predicted,
        unnest([true_positives + false_negatives, true_negatives + false_positives]) as support
    from {{ ref('confusion_matrix') }}
),

scored as (
    select
        * exclude (hits, predicted, support),
        hits / greatest(predicted, 1) as precision,
        hits / greatest(support, 1) as recall,
        2 * hits / greatest(predicted + support, 1) as f1,
        support
    from classes
),

averages as (
    select
        study,
        model,
        split,
        fold,
        average.label,
        sum(columns('precision|recall|f1') * if(average.is_weighted, support, 1))
        / sum(if(average.is_weighted, support, 1)),
        sum(support)::bigint as support
    from scored
    cross join (values ('macro avg', false), ('weighted avg', true)) as average (label, is_weighted)
    group by study, model, split, fold, average.label
)

select * from scored
union all
select * from averages
order by all
