-- One row per study, customer and cutoff: the key columns of every study's features.
with keys as (
    {% call(study) churnmart.each_study() %}
        select
            customer_id,
            as_of,
            churned,
            customer_value,
            fold as own_fold,
            is_test as own_is_test,
            {{ churnmart.shuffle_key(study) }} as shuffle_key
        from ({{ churnmart.keyed_features(study) }}) as features
    {% endcall %}
),

latest as (
    select study, coalesce(any_value(calendars.data_end), max(keys.as_of)) as latest_cutoff
    from keys
    left join (select distinct study, data_end from {{ ref('study_calendars') }}) as calendars using (study)
    group by study
),

typical as (
    select study, as_of as cutoff, median(customer_value) as typical_value
    from keys
    where study in (select blanks.study from keys as blanks where blanks.customer_value is null)
    group by study, as_of
),

faults as (
    select
        error(
            'Study ' || study || coalesce(
                ' has ' || count(*) || ' rows for the customer id ''' || customer_id || ''''
                || coalesce(' at ' || as_of, '')
                || '. Each customer needs one row: remove the duplicates, or use another column as the id.',
                ' has rows without a customer_id.'
            )
        ) as fault
    from keys
    group by study, customer_id, as_of
    having count(*) > 1 or customer_id is null
)

select
    keys.* replace (coalesce(keys.customer_value, settings.customer_value, typical_value) as customer_value),
    keys.customer_value is null and typical_value is not null as is_value_typical,
    coalesce(as_of = latest_cutoff, latest_cutoff is null) as is_latest
from keys
inner join latest using (study)
inner join {{ churnmart.study_settings(customer_value='double') }} using (study)
left join typical on keys.study = typical.study and keys.as_of is not distinct from typical.cutoff
where (select max(fault) from faults) is null
