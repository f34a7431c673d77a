-- One row per study.
with worth as (
    select study, if(bool_or(has_period), value_days, null) as value_days, coalesce(margin, 1) as margin
    from {{ ref('customer_values') }}
    inner join {{ churnmart.study_settings(value_days='integer', margin='double') }} using (study)
    where customer_value is not null
    group by study, value_days, margin
)

select
    summary.* replace (case
        when settings.churn_definition is not null or own.label is null then summary.churn_definition
        when summary.as_of is null then own.label
        else summary.churn_definition || ' ' || own.label
    end as churn_definition),
    champions.model as champion,
    thresholds.threshold,
    thresholds.threshold_rule,
    champions.test_roc_auc,
    versions.model_id,
    worth.value_days,
    worth.margin,
    settings.offer_cost,
    offers.offer_success_rate,
    offers.ranks_by_uplift,
    not settings.generated_ids as has_ids
from {{ ref('study_summary') }} as summary
left join (select * from {{ ref('leaderboard') }} where is_champion) as champions using (study)
left join {{ ref('thresholds') }} as thresholds using (study, model)
left join (select distinct study, model_id from {{ ref('fits') }} where task = 'churn') as versions using (study)
inner join {{ churnmart.study_settings(offer_cost='double', generated_ids='boolean', churn_definition='text') }}
    using (study)
inner join (select study, label from {{ ref('words') }} where feature = 'churned' and segment is null) as own
    using (study)
inner join {{ ref('offers') }} as offers using (study)
left join worth using (study)
order by study
