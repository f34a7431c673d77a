-- One row per study: the figures of its inputs that the next build is held against.
with sources as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.source_facts(study) }})
    {% endcall %}
),

fields as (
    select
        study,
        list(struct_pack(
            feature, input, inputs.source_name, input_rows,
            filled := input_rows - inputs.missing, distinct_values := roles.distinct_values
        ) order by feature) as fields
    from {{ ref('study_columns') }} as inputs
    left join {{ ref('column_roles') }} as roles using (study, feature)
    where inputs.is_read
    group by study
),

active as (
    select study, count(*) filter (status = 'active') as active_customers
    from {{ ref('customer_scores') }}
    group by study
)

select
    study,
    studies.data_origin,
    studies.customers,
    coalesce(active.active_customers, 0) as active_customers,
    -- As if unsampled, or a log that grows into a smaller sample would seem to lose its labels.
    (studies.labelled_rows / studies.sampled_share)::bigint as labelled_rows,
    (studies.churned_rows / studies.sampled_share)::bigint as churned_rows,
    studies.as_of,
    if(studies.champion is null, 'none', if(champions.beats_chance, 'usable', 'useless')) as model,
    sources.* exclude (study),
    -- Data that creeps past a saved as_of is held against the build that first had that date.
    least(sources.days_past_end, if(
        sources.saved_as_of = previous.saved_as_of and not sources.is_accepted, previous.accepted_days_past_end, null
    )) as accepted_days_past_end,
    fields.fields
from {{ ref('studies') }} as studies
inner join sources using (study)
left join (select study, beats_chance from {{ ref('leaderboard') }} where is_champion) as champions using (study)
left join active using (study)
left join fields using (study)
left join {{ ref('stored_facts') }} as previous using (study)
