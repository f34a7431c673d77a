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

select keys.*, coalesce(as_of = latest_cutoff, latest_cutoff is null) as is_latest
from keys
inner join latest using (study)
where (select max(fault) from faults) is null
