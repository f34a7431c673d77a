-- One row per study and check that applies to it, in plain words.
with facts as (
    select
        *,
        coalesce(test_roc_auc, roc_auc_mean) as auc,
        printf('%s AUC is %.3f', if(test_roc_auc is null, 'Validation', 'Test'), auc) as auc_words
    from {{ ref('check_facts') }}
),

checks as (
    select
        study,
        unnest([
            struct_pack(
                check_name := 'model_trained',
                status := if(model is null, 'fail', 'ok'),
                message := coalesce('The champion is ' || model || '.', 'There is no model: ' || problem)
            ),
            case
                when roc_auc_low <= 0.5 or test_roc_auc_high < 0.55 or test_roc_auc <= 0.5 then (
                    'beats_baseline', 'fail',
                    auc_words || ': the model is no better than the baseline, which gets 0.5. Do not act on its scores.'
                )
                when test_roc_auc_low <= 0.5 then (
                    'beats_baseline', 'warn',
                    auc_words || ': on so few test rows, the model may be no better than the baseline, which gets 0.5.'
                )
                else ('beats_baseline', 'ok', auc_words || ', where the baseline gets 0.5.')
            end,
            if(
                auc >= 0.97,
                ('too_good_to_be_true', 'warn', auc_words || ', which may be too good to be true. '
                || 'Check that the strongest features were known before the customers left.'),
                ('too_good_to_be_true', 'ok', auc_words || ', which honest features can reach.')
            ),
            ('overfitting', if(train_roc_auc_mean - roc_auc_mean > 0.15, 'warn', 'ok'), printf(
                'AUC is %.3f on training rows and %.3f on validation rows.%s', train_roc_auc_mean, roc_auc_mean,
                if(train_roc_auc_mean - roc_auc_mean > 0.15, ' The model overfits: trust only the second figure.', '')
            )),
            ('holds_on_test', if(test_roc_auc_high < roc_auc_low, 'warn', 'ok'), printf(
                'AUC is %.3f on validation rows and %.3f on test rows.%s', roc_auc_mean, test_roc_auc,
                if(test_roc_auc_high < roc_auc_low, ' The fall is more than chance usually gives.', '')
            )),
            ('calibration', if(calibration_miss > 0.02, 'warn', 'ok'), printf(
                'Probabilities miss the churn that followed by %.1f points more than chance explains.%s',
                100 * calibration_miss,
                if(calibration_miss > 0.02, ' They are poorly calibrated: trust their order more than their size.', '')
            )),
            ('enough_churners', if(churners < 100, 'warn', 'ok'), printf(
                '%d different customers churned.%s', churners,
                if(churners < 100, ' Figures that rest on so few churners are noisy.', '')
            )),
            ('duplicate_rows', if(duplicate_share > 0.05, 'warn', 'ok'), printf(
                '%.1f%% of the rows repeat another in every feature.%s', 100 * duplicate_share,
                if(duplicate_share > 0.05, ' If they are duplicated customers, the metrics flatter the model.', '')
            )),
            ('leaks', if(leaks is null, 'ok', 'warn'), coalesce(
                'Left out for giving the answer away: ' || leaks || '. The setting allow_leaks lets a column back in.',
                'No column gives the answer away.'
            )),
            ('forward_validation', if(validates_forward, 'ok', 'warn'), case
                when not is_dated or model is null then null
                when validates_forward then 'Every model was judged on later cutoffs than it trained on.'
                when tests_forward then 'There is too little history for forward validation. The test is forward in time, '
                || 'but the validation folds hold different customers of the same cutoffs.'
                else 'There is too little history for a forward split, or the study has its own. Folds and test hold '
                || 'different customers of the same cutoffs, so a change over time would go unseen.'
            end),
            ('sampled', 'ok', if(sampled_rows < labelled_rows, printf(
                'Models saw a reproducible sample of %d of the %d labelled rows (max_training_rows).',
                sampled_rows, labelled_rows
            ), null)),
            ('stored_model', 'warn', if(
                is_stale,
                'The scores and metrics are those of a stored model, trained on earlier data or settings. '
                || 'Set retrain: true to train a new one.', null
            )),
            ('label_period', 'warn', if(
                has_values and label_period_days is null,
                'The period that the label covers is unknown, and so is that of value at risk, gain and profit. '
                || 'Give it as label_period_days.', null
            )),
            ('customer_value', 'warn', if(
                has_offer and not has_values,
                'An offer is set, but no customer has a value, so there is no profit to choose the threshold by. '
                || 'Set customer_value.', null
            ))
        ], max_depth := 2)
    from facts
)

select *
from checks
where message is not null
order by study, check_name
