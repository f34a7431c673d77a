-- One row per study: the figures that model_checks judges.
with champions as (
    select study, model, columns('^(train_)?roc_auc_mean|^roc_auc_low|^test_roc_auc')
    from {{ ref('leaderboard') }}
    where is_champion
),

-- Only the part of a bin's miss that chance does not explain counts.
misses as (
    select
        study,
        split,
        sum(
            customers * greatest(0, churn_rate_low - mean_probability, mean_probability - churn_rate_high) order by bin
        ) / sum(customers) as miss
    from {{ ref('calibration') }}
    semi join champions using (study, model)
    group by study, split
),

training as (
    select
        study,
        count(*) as sampled_rows,
        count(distinct customer_id) filter (churned) as churners,
        count(as_of) > 0 as is_dated,
        count(trains_until) > 0 as tests_forward,
        bool_or(split = 'validation' and trains_until = as_of) as validates_forward
    from {{ ref('splits') }}
    group by study
),

fitted as (
    select study, max(problem) as problem, max(duplicate_share) as duplicate_share, bool_or(is_stale) as is_stale
    from {{ ref('fits') }}
    group by study
),

leaks as (
    select study, string_agg(coalesce(source_name, feature), ', ' order by feature) as leaks
    from {{ ref('column_roles') }}
    where is_leak
    group by study
),

sources as (
    {% call(study) churnmart.each_study() %}
        select cast({{ churnmart.literal(churnmart.looks_ahead(study)) }} as varchar) as looking_ahead
    {% endcall %}
),

contents as (
    select
        study,
        count(customer_value) > 0 as has_values,
        count(own_fold) + count(own_is_test) > 0 as has_own_splits,
        list(distinct as_of) filter (churned is not null or is_latest) as used_cutoffs
    from {{ ref('study_rows') }}
    group by study
)

select
    study,
    labelled_rows,
    label_period_days,
    {{ churnmart.setting('offer_cost', 'double') }} is not null as has_offer,
    champions.* exclude (study),
    (select max(miss) from misses where misses.study = summary.study) as calibration_miss,
    training.* exclude (study),
    fitted.* exclude (study),
    leaks.leaks,
    contents.has_values,
    contents.has_own_splits,
    sources.looking_ahead,
    nullif(array_to_string(list_filter(
        {{ churnmart.setting('cutoffs', 'date[]') }}, lambda cutoff: list_contains(used_cutoffs, cutoff) is not true
    ), ', '), '') as unlabelled_cutoffs
from {{ ref('study_summary') }} as summary
inner join {{ ref('study_settings') }} using (study)
left join champions using (study)
left join training using (study)
left join fitted using (study)
left join leaks using (study)
left join sources using (study)
left join contents using (study)
