-- One row per study, customer and cutoff that needs one: what keeping the customer is worth. A study's own values come
-- before the forecast, and a customer who has neither gets the setting, or else the median.
with settings as (
    select
        *,
        coalesce(margin, 1)
        * case value_per when 'month' then value_days * 12 / 365 when 'year' then value_days / 365 else 1 end as scale
    from {{ churnmart.study_settings(
        customer_value='double', value_per='text', value_days='integer', margin='double'
    ) }}
),

own as (
    select study, customer_id, as_of, customer_value as own_value
    from {{ ref('study_rows') }}
    where
        is_latest or (study, as_of) in (
            select (priced.study, priced.as_of) from {{ ref('forecast_cutoffs') }} as priced where priced.is_priced
        )
        or study not in (select calendars.study from {{ ref('study_calendars') }} as calendars)
),

forecast as (
    select study, customer_id, as_of, is_lapsed, kept_revenue
    from {{ ref('forecasts') }}
    where kept_revenue is not null
),

owners as (select study, count(own_value) > 0 as has_own_values from own group by study),

known as (
    select
        study,
        customer_id,
        as_of,
        coalesce(is_lapsed, false) as is_lapsed,
        coalesce(owners.has_own_values, false) as has_own_values,
        if(owners.has_own_values, own_value * scale, kept_revenue * coalesce(margin, 1)) as known_value
    from own
    full join forecast using (study, customer_id, as_of)
    inner join settings using (study)
    left join owners using (study)
),

typical as (
    select study, as_of as cutoff, median(known_value) as typical_value
    from known
    where not is_lapsed
    group by study, as_of
),

counts as (
    select
        study,
        count(known_value) as valued,
        count(*) - valued as blank,
        bool_or(has_own_values) as has_own_values,
        max(as_of) as latest_cutoff
    from known
    where not is_lapsed
    group by study
),

refusals as (
    select
        case
            when customer_value is not null and blank = 0
                then 'customer_value would have no effect: it stands in for unknown values, and every customer has one'
            when value_per is not null and not has_own_values and customer_value is null
                then 'value_per would have no effect: it needs a customer_value, as a setting or among the features'
            when margin is not null and valued = 0 and customer_value is null
                then 'margin would have no effect: no customer has a value'
        end as problem,
        if(problem is null, null, error(concat('churn_studies.', study, '.', problem, '.'))) as fault
    from counts
    inner join settings using (study)
)

select
    known.study,
    known.customer_id,
    known.as_of,
    coalesce(known_value, settings.customer_value * scale, typical_value) as customer_value,
    known_value is null and typical_value is not null as is_value_typical,
    coalesce(known.as_of = cutoffs.latest_cutoff, true) and not is_lapsed as is_latest,
    is_lapsed,
    if(has_own_values or typical_value is null, value_per is not null, true) as has_period,
    scale
from known
inner join settings using (study)
left join (select study, latest_cutoff from counts) as cutoffs using (study)
left join typical on known.study = typical.study and known.as_of is not distinct from typical.cutoff
where (known_value is not null or not is_lapsed) and (select max(fault) from refusals) is null
