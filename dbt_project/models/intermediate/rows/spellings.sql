-- One row per study, column and common value, as the source spells it most often. The study has it in lower case.
with spelt as (
    {% call(study, source) churnmart.each_source() %}
        select * from ({{ churnmart.spelt_values(study, source) }})
    {% endcall %}
),

names as (
    select study, source as input, field.key, field.name
    from (select study, source, unnest(fields) as field from {{ ref('study_models') }})
)

select study, input, name, lower(spelt.spelling) as value, arg_max(spelt.spelling, (uses, spelt.spelling)) as spelling
from spelt
inner join names using (study, input, key)
where spelt.spelling != ''
group by all
