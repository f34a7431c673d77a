-- One row per study with a model: what live scoring needs beside it.
with ids as (
    select study, list(source_name order by role desc, input asc) as id_names
    from {{ ref('study_columns') }}
    where note = 'the customer id'
    group by study
),

-- A new row is predicted to churn where it would be among the calls: its offer pays, and it fits the budget.
last_calls as (
    select
        study,
        greatest(
            if(threshold_rule = 'profit', offer_cost / greatest(offer_success_rate, 1e-12), null),
            if(
                count(call_rank) filter (predicted_churn) = max_contacts or max_contacts > 0 and threshold_rule = 'f1',
                min(value_at_risk) filter (predicted_churn),
                null
            )
        ) as min_value_at_risk
    from {{ ref('customer_scores') }}
    inner join (select study, threshold_rule from {{ ref('studies') }}) using (study)
    inner join {{ churnmart.study_settings(max_contacts='bigint') }} using (study)
    inner join {{ ref('offers') }} using (study)
    where predicted_churn is not null
    group by study, threshold_rule, offer_cost, offer_success_rate, max_contacts
)

select
    study,
    studies.champion,
    studies.model_id,
    case
        when last_calls.study is null then null
        when last_calls.min_value_at_risk is not null and studies.threshold_rule != 'setting' then 0
        else studies.threshold
    end as threshold,
    -- Both are in the units of the features' own customer_value.
    last_calls.min_value_at_risk / scales.scale as min_value_at_risk,
    coalesce({{ churnmart.setting('customer_value', 'double') }}, thresholds.typical_value / scales.scale)
        as typical_value,
    {{ churnmart.setting('reasons', 'integer') }} as reasons,
    coalesce(ids.id_names, []) as id_names,
    cast(settings -> '$.outcome.is_dated' as boolean) or (settings ->> 'model') is not null as is_looked_up,
    wordings.words
from {{ ref('studies') }} as studies
inner join {{ ref('study_settings') }} using (study)
inner join (select study, words from {{ ref('study_list') }}) as wordings using (study)
left join ids using (study)
left join (select distinct study, scale from {{ ref('customer_values') }}) as scales using (study)
left join last_calls using (study)
left join (select study, typical_value from {{ ref('thresholds') }} where is_champion) as thresholds using (study)
where studies.champion is not null
