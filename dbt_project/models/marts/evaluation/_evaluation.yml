models:
  - name: calibration
    description: One row per model, split and tenth of the probability scale.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'held_out_split') }}"}
      - {name: bin, description: "1 for probabilities below 0.1, up to 10."}
      - {name: customers, description: "{{ doc('churnmart', 'customers') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned_count') }}"}
      - {name: mean_probability, description: "{{ doc('churnmart', 'mean_probability') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: churn_rate_low, description: The low end of its 95% interval.}
      - {name: churn_rate_high, description: The high end of its 95% interval.}

  - name: check_facts
    description: "One row per study: the figures that model_checks judges."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: labelled_rows, description: "{{ doc('churnmart', 'labelled_rows') }}"}
      - {name: sampled_share, description: "{{ doc('churnmart', 'sampled_share') }}"}
      - {name: label_period_days, description: "{{ doc('churnmart', 'label_period_days') }}"}
      - {name: has_offer, description: Whether the study prices an offer.}
      - {name: is_sampled, description: Whether models saw a sample of the labelled rows.}
      - {name: offer_success_rate, description: "The share of would-be churners that the offer keeps: as measured, or else as set."}
      - {name: is_measured, description: Whether a campaign has measured the offer.}
      - {name: effect, description: The control group's churn rate less that of the treated.}
      - {name: effect_margin, description: Half the width of the effect's 95% interval.}
      - {name: over_random, description: By how many standard errors uplift beats calling at random.}
      - {name: over_risk, description: By how many standard errors uplift beats calling by risk.}
      - {name: ranks_by_uplift, description: Whether held-out customers showed that uplift ranks better than risk.}
      - {name: running_campaigns, description: The campaigns whose windows are open.}
      - {name: campaign_doubts, description: What speaks against the campaigns.}
      - {name: uplift_problem, description: "Why there is no uplift model, if so."}
      - {name: model, description: The champion.}
      - {name: beats_chance, description: "Whether the model is better than guessing, on validation rows and on test rows."}
      - {name: roc_auc_mean, description: Mean ROC AUC over the validation folds.}
      - {name: train_roc_auc_mean, description: Mean ROC AUC on the folds' training rows.}
      - {name: roc_auc_low, description: The low end of the 95% interval of the validation AUC.}
      - {name: test_roc_auc, description: "{{ doc('churnmart', 'test_roc_auc') }}"}
      - {name: test_roc_auc_low, description: The low end of its 95% interval.}
      - {name: test_roc_auc_high, description: The high end of its 95% interval.}
      - {name: calibration_split, description: The split in which the probabilities miss most.}
      - {name: predicted_rate, description: The mean probability there.}
      - {name: observed_rate, description: The churn rate there.}
      - {name: calibration_miss, description: "How far probabilities miss the outcomes, beyond chance."}
      - {name: allowed_miss, description: "The largest miss that passes, at that rate."}
      - {name: sampled_rows, description: Labelled rows that models saw.}
      - {name: churners, description: Different customers who churned.}
      - {name: is_dated, description: Whether the study has cutoffs.}
      - {name: tests_forward, description: Whether the test is forward in time.}
      - {name: validates_forward, description: Whether validation is too.}
      - {name: problem, description: Why the study has no model.}
      - {name: duplicate_share, description: The share of the labelled rows that repeat another in every feature.}
      - {name: is_stale, description: Whether the stored model was kept although data or settings have changed.}
      - {name: leaks, description: The columns left out as leaks.}
      - {name: has_values, description: Whether any customer has a value.}
      - {name: has_own_splits, description: "Whether the features have `fold` or `is_test`."}
      - {name: looking_ahead, description: The study's models whose own SQL could see past a cutoff.}
      - {name: lacks_entry_times, description: "Whether a tenure column gives no survival curve, for want of settings."}
      - {name: unlabelled_cutoffs, description: The study's own cutoffs at which no outcome is known.}

  - name: classification_report
    description: One row per model, split, fold and class or average.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: label, description: "churned, stayed, macro avg or weighted avg."}
      - {name: precision, description: The share of those predicted to be in the class who were.}
      - {name: recall, description: The share of the class that was predicted.}
      - {name: f1, description: The harmonic mean of precision and recall.}
      - {name: support, description: Rows in the class.}

  - name: confusion_matrix
    description: One row per model, split and fold, at the model's threshold.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: threshold, description: "{{ doc('churnmart', 'threshold') }}"}
      - {name: true_negatives, description: Stayers who were predicted to stay.}
      - {name: false_positives, description: Stayers who were predicted to churn.}
      - {name: false_negatives, description: Churners who were predicted to stay.}
      - {name: true_positives, description: Churners who were predicted to churn.}

  - name: leaderboard
    description: "One row per model: the champion, then the others by validation log loss."
    data_tests:
      - churnmart.holds:
          name: leaderboard_ranges
          arguments:
            conditions:
              - is_champion = (rank = 1)
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: rank, description: 1 for the champion.}
      - {name: is_champion, description: "{{ doc('churnmart', 'is_champion') }}"}
      - {name: classifier, description: The candidate's entry in the registry of classifiers.}
      - {name: roc_auc_mean, description: Mean ROC AUC over the validation folds.}
      - {name: roc_auc_std, description: Its standard deviation over the folds; null with one.}
      - {name: average_precision_mean, description: Mean average precision over the validation folds.}
      - {name: average_precision_std, description: Its standard deviation over the folds; null with one.}
      - {name: log_loss_mean, description: Mean log loss over the validation folds.}
      - {name: log_loss_std, description: Its standard deviation over the folds; null with one.}
      - {name: brier_score_mean, description: Mean Brier score over the validation folds.}
      - {name: brier_score_std, description: Its standard deviation over the folds; null with one.}
      - {name: accuracy_mean, description: Mean accuracy over the validation folds.}
      - {name: accuracy_std, description: Its standard deviation over the folds; null with one.}
      - {name: precision_mean, description: Mean precision over the validation folds.}
      - {name: precision_std, description: Its standard deviation over the folds; null with one.}
      - {name: recall_mean, description: Mean recall over the validation folds.}
      - {name: recall_std, description: Its standard deviation over the folds; null with one.}
      - {name: f1_mean, description: Mean F1 over the validation folds.}
      - {name: f1_std, description: Its standard deviation over the folds; null with one.}
      - {name: train_roc_auc_mean, description: Mean ROC AUC on the folds' training rows.}
      - {name: train_roc_auc_std, description: Its standard deviation over the folds.}
      - {name: train_accuracy_mean, description: Mean accuracy on the folds' training rows.}
      - {name: train_accuracy_std, description: Its standard deviation over the folds.}
      - {name: roc_auc_low, description: The low end of the 95% interval of the validation AUC.}
      - {name: roc_auc_high, description: The high end of the 95% interval of the validation AUC.}
      - {name: test_roc_auc, description: "{{ doc('churnmart', 'test_roc_auc') }}"}
      - {name: test_roc_auc_low, description: The low end of its 95% interval.}
      - {name: test_roc_auc_high, description: The high end of its 95% interval.}
      - {name: test_log_loss, description: The log loss on the test rows.}
      - {name: test_accuracy, description: The accuracy on the test rows.}
      - {name: accuracy_lift, description: Validation accuracy over that of always answering with the majority.}
      - {name: average_precision_lift, description: Validation average precision over that of guessing.}
      - {name: fit_seconds, description: "Seconds spent fitting, summed over the folds."}
      - {name: beats_chance, description: "Whether the model is better than guessing, on validation rows and on test rows."}

  - name: lift
    description: One row per model, split and tenth of the rows, the riskiest first.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'held_out_split') }}"}
      - {name: decile, description: 1 for the riskiest tenth.}
      - {name: customers, description: "{{ doc('churnmart', 'customers') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned_count') }}"}
      - {name: churn_rate, description: "{{ doc('churnmart', 'churn_rate') }}"}
      - {name: lift, description: The decile's churn rate over the overall rate.}
      - {name: cumulative_recall, description: The share of all churners in this and the riskier deciles.}
      - {name: cumulative_lift, description: The lift of this and the riskier deciles together.}
      - {name: mean_probability, description: "{{ doc('churnmart', 'mean_probability') }}"}

  - name: model_checks
    description: "One row per study and check: whether its model can be trusted, in plain words."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: check_name, description: What was checked.}
      - {name: status, description: "ok, warn or fail."}
      - {name: message, description: What was found.}

  - name: model_coefficients
    description: >-
      One row per logistic model, fold and term, in the features' own units. The log-odds are the
      sum of each coefficient times its term.
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: term, description: "The term, in words."}
      - {name: feature, description: "Its feature, or (intercept)."}
      - {name: category, description: "The term is 1 for this category, or for (missing). Null where the term is the number itself: 0 if missing, days since 1970 for a date."}
      - {name: other_feature, description: The second factor of an interaction.}
      - {name: other_category, description: That factor's category.}
      - {name: coefficient, description: Log-odds per unit of the term.}

  - name: model_metrics
    description: One row per model, split, fold and metric.
    data_tests:
      - churnmart.unique_key:
          name: model_metrics_key
          arguments:
            columns: [study, model, split, fold, metric]
      - churnmart.holds:
          name: model_metrics_ranges
          arguments:
            conditions:
              - isfinite(value)
              - metric in ('log_loss', 'profit') or value between 0 and 1 + 1e-9
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'split') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: metric, description: "accuracy, weighted_accuracy, balanced_accuracy, precision, recall, f1, log_loss, brier_score, roc_auc, average_precision or, with an offer, profit."}
      - {name: value, description: Its value.}

  - name: predictions
    description: One row per model and labelled row, from the fit that held the row out.
    data_tests:
      - churnmart.unique_key:
          name: predictions_key
          arguments:
            columns: [study, model, customer_id, as_of]
      - churnmart.holds:
          name: predictions_ranges
          arguments:
            conditions:
              - churn_probability is not null and churn_probability between 0 and 1
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'held_out_split') }}"}
      - {name: fold, description: "{{ doc('churnmart', 'fold') }}"}
      - {name: customer_id, description: "{{ doc('churnmart', 'customer_id') }}"}
      - {name: as_of, description: "{{ doc('churnmart', 'as_of') }}"}
      - {name: churned, description: "{{ doc('churnmart', 'churned') }}"}
      - {name: churn_probability, description: "{{ doc('churnmart', 'churn_probability') }}"}
      - {name: customer_value, description: "{{ doc('churnmart', 'customer_value') }}"}
      - {name: weight, description: "How many customers the row stands for: 1, or more in a control group, whose treated fellows are left out."}

  - name: threshold_metrics
    description: "One row per model, split and threshold: the ROC, precision-recall and profit curves."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: split, description: "{{ doc('churnmart', 'held_out_split') }}"}
      - {name: threshold, description: "{{ doc('churnmart', 'threshold') }}"}
      - {name: true_positives, description: Churners who were predicted to churn.}
      - {name: false_positives, description: Stayers who were predicted to churn.}
      - {name: false_negatives, description: Churners who were predicted to stay.}
      - {name: true_negatives, description: Stayers who were predicted to stay.}
      - {name: contacted, description: Rows at or above the threshold.}
      - {name: precision, description: The share of those predicted to churn who did.}
      - {name: recall, description: The share of the churners who were predicted.}
      - {name: false_positive_rate, description: The share of the stayers who were predicted to churn.}
      - {name: f1, description: The harmonic mean of precision and recall.}
      - {name: profit, description: "What making them the offer would have gained, over the label period; null without an offer."}

  - name: thresholds
    description: "One row per model: the probability from which it predicts churn."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: is_champion, description: "{{ doc('churnmart', 'is_champion') }}"}
      - {name: threshold, description: "{{ doc('churnmart', 'threshold') }}"}
      - {name: threshold_rule, description: "What set the threshold: setting, profit, f1, budget or majority."}
      - {name: typical_value, description: "{{ doc('churnmart', 'typical_value') }}"}
