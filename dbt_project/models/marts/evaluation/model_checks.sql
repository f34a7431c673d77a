-- One row per study and check that applies to it, in plain words.
with causes as (
    {% call(study) churnmart.each_study() %}
        select
            case churn_rate
                when 1 then {{ churnmart.literal(churnmart.likely_cause(churnmart.settings(study).kind, 'all')) }}
                when 0 then {{ churnmart.literal(churnmart.likely_cause(churnmart.settings(study).kind, 'none')) }}
            end as cause
        from {{ ref('study_summary') }}
        where study = '{{ study }}'
    {% endcall %}
),

facts as (
    select
        *,
        coalesce(test_roc_auc, roc_auc_mean) as auc,
        printf('%s AUC is %.3f', if(test_roc_auc is null, 'Validation', 'Test'), auc) as auc_words,
        not beats_chance as is_useless,
        coalesce(
            'The champion is ' || model || '.', concat_ws(' ', 'There is no model: ' || problem, cause)
        ) as model_words,
        coalesce(
            'Left out for giving the answer away: ' || leaks || '.',
            if(is_dated, 'No attribute gives the answer away.', 'No column plainly gives the answer away.')
        ) as leak_words,
        case
            when not is_dated or model is null then null
            when validates_forward then 'Every model was judged on later cutoffs than it trained on.'
            when tests_forward then 'There is too little history for forward validation; only the test is forward.'
            when has_own_splits then 'The study brings its own splits.'
            else 'There is too little history for a forward split.'
        end as forward_words,
        printf(
            'The offer %s churn by %.1f points, give or take %.1f. ',
            if(effect < 0, 'raises', 'lowers'), 100 * abs(effect), 100 * effect_margin
        ) || if(
            ranks_by_uplift,
            'Calls are ranked by uplift, which beat both risk and chance on held-out customers.',
            if(model is null, 'That is all that is known', 'Calls are ranked by risk, with that average effect')
            || ', since ' || coalesce(
                'there is no uplift model: ' || uplift_problem,
                'on held-out customers an uplift model did not beat '
                || if(over_random > {{ churnmart.z95() }}, 'risk', 'calling at random')
                || ' by more than chance. It takes a large campaign to learn whom an offer keeps.'
            )
        ) as uplift_words
    from {{ ref('check_facts') }}
    left join causes using (study)
),

checks as (
    select
        study,
        unnest([
            {{ churnmart.check('model_trained', 'model is null', "'%s', model_words", status="'fail'") }},
            {{ churnmart.check('beats_baseline', 'is_useless or test_roc_auc_low <= 0.5',
                "'%s. The interval for validation AUC begins at %.3f, and guessing gets 0.5.', auc_words, roc_auc_low",
                'Within the noise, the model is no better than the baseline: do not rely on its scores.',
                status="if(is_useless, 'fail', 'warn')") }},
            {{ churnmart.check('too_good_to_be_true', 'auc >= 0.97', "'%s.', auc_words",
                'That may be too good to be true: were the strongest features known before the customers left?') }},
            {{ churnmart.check('overfitting', 'train_roc_auc_mean - roc_auc_mean > 0.15',
                "'AUC is %.3f on training rows and %.3f on validation rows.', train_roc_auc_mean, roc_auc_mean",
                'The model overfits: trust only the second figure.') }},
            {{ churnmart.check('holds_on_test', 'test_roc_auc_high < roc_auc_low',
                "'AUC is %.3f on validation rows and %.3f on test rows.', roc_auc_mean, test_roc_auc",
                'The fall is more than chance usually gives.') }},
            {{ churnmart.check('calibration', 'calibration_miss > allowed_miss',
                "'On %s rows, %.1f%% were expected to churn and %.1f%% did. Probabilities miss the outcomes by %.1f '
                || 'points more than chance explains.',
                calibration_split, 100 * predicted_rate, 100 * observed_rate, 100 * calibration_miss",
                'They are poorly calibrated: trust their order more than their size.') }},
            {{ churnmart.check('enough_churners', 'churners < 100', "'%d different customers churned.', churners",
                'Figures that rest on so few churners are noisy.') }},
            {{ churnmart.check('duplicate_rows', 'duplicate_share > 0.05',
                "'%.1f%% of the rows repeat another in every feature.', 100 * duplicate_share",
                'If they are duplicated customers, the metrics flatter the model.') }},
            {{ churnmart.check('leaks', 'leaks is not null', "'%s', leak_words",
                'The setting allow_leaks lets a column back in.') }},
            {{ churnmart.check('point_in_time', 'true',
                "'These features change with what happened after their cutoff: %s.', looking_ahead",
                'No model trains on them, unless allow_leaks says so. Build them from the history, which stops there.') }},
            {{ churnmart.check('forward_validation', 'validates_forward is not true', "'%s', forward_words",
                'The folds hold different customers of the same cutoffs, and would not show a change over time.') }},
            {{ churnmart.check('cutoffs', 'true', "'No outcome is known at the cutoffs %s.', unlabelled_cutoffs",
                'The data does not cover their windows, or nobody was at risk.') }},
            {{ churnmart.check('sampled', 'false',
                "'Models saw a reproducible sample of %d of the %d labelled rows (max_training_rows, sample_past).',
                if(is_sampled, sampled_rows, null), labelled_rows") }},
            {{ churnmart.check('sampled_past', 'false',
                "'Past cutoffs have one customer in %d (sample_past). The models and the risk tables rest on those.',
                nullif((1 / sampled_share)::integer, 1)") }},
            {{ churnmart.check('survival', 'false',
                "if(lacks_entry_times, 'There is no survival curve, since it is unknown for how much of their tenure '
                || 'customers were watched. Set label_period_days to a whole number of tenure_unit, or '
                || 'has_all_leavers.', null)") }},
            {{ churnmart.check('stored_model', 'true',
                "if(is_stale, 'Scores and metrics are those of a model trained on earlier data or settings.', null)",
                'Set retrain: true to train a new one.') }},
            {{ churnmart.check('label_period', 'true',
                "if(has_values and label_period_days is null, 'The period that the label covers is unknown.', null)",
                'Set label_period_days in dbt_project.yml, so that the chances of churn have one.') }},
            {{ churnmart.check('customer_value', 'true',
                "if(has_offer and not has_values, 'An offer is set, but no customer has a value.', null)",
                'There is no gain to choose the calls by until customer_value is set.') }},
            {{ churnmart.check('offer', 'true',
                "if(has_offer and offer_success_rate is null, 'How well the offer works is not known yet.', null)",
                'Measure it with `churnmart campaign`, or guess it with offer_success_rate.') }},
            {{ churnmart.check('uplift', 'false', "'%s', uplift_words") }},
            {{ churnmart.check('campaign_running', 'false',
                "'The window is still open, so there is no verdict yet, for: %s.', running_campaigns") }},
            {{ churnmart.check('campaign_arms', 'true', "'%s', campaign_doubts") }}
        ]) as result
    from facts
)

select study, result.*
from checks
where result.message is not null
order by all
