-- One row per study: the figures that model_checks judges.
with champions as (
    select study, model, beats_chance, columns('^(train_)?roc_auc_mean|^roc_auc_low|^test_roc_auc')
    from {{ ref('leaderboard') }}
    where is_champion
),

-- The champion's rows by tenths of risk, which show a wrong slope, and all together, which show a wrong level.
ranked as (
    select
        *,
        ntile(10) over (
            partition by study, split order by churn_probability desc, md5_number_lower(customer_id) asc, as_of asc
        ) as tenth
    from {{ ref('predictions') }}
    semi join champions using (study, model)
),

tenths as (
    select
        study,
        split,
        tenth,
        {{ churnmart.exact_sum('weight') }}::double as total,
        total * total / {{ churnmart.exact_sum('weight * weight') }}::double as size,
        {{ churnmart.exact_sum('weight * churned::integer') }}::double / total as rate,
        {{ churnmart.exact_sum('weight * churn_probability', 18) }}::double / total as predicted
    from ranked
    group by study, split, rollup (tenth)
),

-- Only the part of a miss that chance does not explain counts. A tenth of the rate is too much, and so
-- are two points.
misses as (
    select
        study,
        split as calibration_split,
        sum(total * predicted order by tenth) / sum(total order by tenth) as predicted_rate,
        sum(total * rate order by tenth) / sum(total order by tenth) as observed_rate,
        sum(total * greatest(
            0,
            {{ churnmart.wilson('rate', 'size', -1) }} - predicted,
            predicted - {{ churnmart.wilson('rate', 'size', 1) }}
        ) order by tenth) / sum(total order by tenth) as calibration_miss,
        least(0.02, 0.1 * least(predicted_rate, 1 - predicted_rate)) as allowed_miss
    from tenths
    group by study, split, tenth is null
    qualify row_number() over (partition by study order by calibration_miss / allowed_miss desc, split asc) = 1
),

training as (
    select
        study,
        count(*) as sampled_rows,
        bool_or(is_thinned) as is_thinned,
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
    where task = 'churn'
    group by study
),

leaks as (
    select study, string_agg(coalesce(source_name, feature), ', ' order by feature) as leaks
    from {{ ref('column_roles') }}
    where is_leak
    group by study
),

future as (
    select study, string_agg(feature, ', ' order by feature) as looking_ahead
    from {{ ref('future_leaks') }}
    group by study
),

experiments as (
    select
        study,
        string_agg(distinct campaign, ', ' order by campaign) filter (status = 'running') as running_campaigns,
        string_agg(concat(campaign, ': ', doubts), ' ' order by campaign, arm) filter (doubts is not null)
            as campaign_doubts
    from {{ ref('campaign_results') }}
    group by study
),

uplift_fits as (
    select study, max(problem) as uplift_problem from {{ ref('fits') }} where task = 'uplift' group by study
),

sources as (
    {% call(study) churnmart.each_study() %}
        select
            {{ churnmart.settings(study).tenure_column is not none and not churnmart.watched_tenure(study) }}
                as lacks_entry_times
    {% endcall %}
),

contents as (
    select
        study,
        count(own_fold) + count(own_is_test) > 0 as has_own_splits,
        list(distinct as_of) filter (churned is not null or is_latest) as used_cutoffs
    from {{ ref('study_rows') }}
    group by study
)

select
    study,
    labelled_rows,
    sampled_share,
    label_period_days,
    {{ churnmart.setting('offer_cost', 'double') }} is not null as has_offer,
    (sampled_rows = {{ churnmart.setting('max_training_rows', 'bigint') }} or is_thinned)
    and sampled_rows < labelled_rows as is_sampled,
    offers.* exclude (study, offer_cost),
    experiments.* exclude (study),
    uplift_fits.uplift_problem,
    champions.* exclude (study),
    misses.* exclude (study),
    training.* exclude (study, is_thinned),
    fitted.* exclude (study),
    leaks.leaks,
    worth.study is not null as has_values,
    contents.has_own_splits,
    future.looking_ahead,
    sources.* exclude (study),
    nullif(array_to_string(list_filter(
        {{ churnmart.setting('cutoffs', 'date[]') }}, lambda cutoff: list_contains(used_cutoffs, cutoff) is not true
    ), ', '), '') as unlabelled_cutoffs
from {{ ref('study_summary') }}
inner join {{ ref('study_settings') }} using (study)
inner join {{ ref('offers') }} as offers using (study)
left join experiments using (study)
left join uplift_fits using (study)
left join champions using (study)
left join misses using (study)
left join training using (study)
left join fitted using (study)
left join leaks using (study)
left join future using (study)
left join sources using (study)
left join contents using (study)
left join (select distinct study from {{ ref('customer_values') }} where customer_value is not null) as worth
    using (study)
