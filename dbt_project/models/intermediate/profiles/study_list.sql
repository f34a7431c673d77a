-- One row per study: all that the Python models need to find its features and train on them.
with relations as (
    {% call(study) churnmart.each_study() %}
        select {{ churnmart.literal(churnmart.keyed_features(study)) }} as features_sql
    {% endcall %}
),

usable as (
    select study, list(struct_pack(feature, role) order by feature) as features
    from {{ ref('column_uses') }}
    where role != 'excluded'
    group by study
),

-- Stored with the model, so that later customers can be compared with those that it learned from.
profiles as (
    select
        study,
        list(
            struct_pack(feature, segment, lowest, labelled_rows, last_rows, earlier_rows)
            order by feature, segment_order
        ) as profile
    from {{ ref('segments') }}
    semi join (select study, feature from {{ ref('column_uses') }} where role != 'excluded') using (study, feature)
    group by study
),

wordings as (
    select study, json_group_object(feature, word::json)::varchar as words
    from (select * from {{ ref('words') }} where word is not null order by study, feature)
    group by study
)

select
    study,
    settings,
    features_sql,
    coalesce(usable.features, []) as features,
    profiles.profile,
    coalesce(wordings.words, '{}') as words
from {{ ref('study_settings') }}
inner join relations using (study)
left join usable using (study)
left join profiles using (study)
left join wordings using (study)
order by study
