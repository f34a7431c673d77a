-- Every model beside the baseline. A wide gap from training to validation is overfitting.
select
    study,
    model,
    is_champion,
    round(log_loss_mean, 4) as log_loss,
    round(train_roc_auc_mean, 3) as train_auc,
    round(roc_auc_mean, 3) as validation_auc,
    round(roc_auc_std, 3) as spread,
    round(test_roc_auc, 3) as test_auc,
    round(accuracy_mean, 3) as accuracy,
    round(precision_mean, 3) as churn_precision,
    round(recall_mean, 3) as churn_recall
from leaderboard
order by study, rank;
