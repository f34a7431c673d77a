-- One row per study.
select
    summary.*,
    champions.model as champion,
    thresholds.threshold,
    thresholds.threshold_rule,
    champions.test_roc_auc,
    versions.model_id
from {{ ref('study_summary') }} as summary
left join (select * from {{ ref('leaderboard') }} where is_champion) as champions using (study)
left join {{ ref('thresholds') }} as thresholds using (study, model)
left join (select distinct study, model_id from {{ ref('fits') }} where task = 'churn') as versions using (study)
order by study
