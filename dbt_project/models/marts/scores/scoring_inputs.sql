-- One row per study: what live scoring needs beside the stored model. For a customer table, that
-- is the chain of models from the raw table to the features.
with chains as (
    {% call(study) churnmart.each_study() %}
        select {{ churnmart.literal(tojson(churnmart.cleaning_chain(study))) }} as chain
    {% endcall %}
),

ids as (
    select study, list(source_name order by input desc) as id_names
    from {{ ref('study_columns') }}
    where note = 'the customer id'
    group by study
)

select
    study,
    studies.champion,
    studies.model_id,
    studies.threshold,
    {{ churnmart.setting('reasons', 'integer') }} as reasons,
    coalesce(ids.id_names, []) as id_names,
    chains.chain
from {{ ref('studies') }} as studies
inner join {{ ref('study_settings') }} using (study)
inner join chains using (study)
left join ids using (study)
where studies.champion is not null
