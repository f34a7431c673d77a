-- One row per study.
select
    summary.*,
    champions.model as champion,
    thresholds.threshold,
    thresholds.threshold_rule,
    champions.test_roc_auc
from {{ ref('study_summary') }} as summary
left join (select * from {{ ref('leaderboard') }} where is_champion) as champions using (study)
left join {{ ref('thresholds') }} as thresholds using (study, model)
order by study
