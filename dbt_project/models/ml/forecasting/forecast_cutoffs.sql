-- One row per dated study and day that forecasts look ahead from: the data's end, the past days that they learn from
-- and are tested at, and those of earlier forecasts whose outcomes have just arrived.
with periods as (
    {% call(study) churnmart.each_study() %}
        select {{ churnmart.forecast_days(study) }} as periods
    {% endcall %}
),

spans as (
    select
        study,
        any_value(data_end) as data_end,
        max(covered_until) as known_until,
        min(covered_from) as known_from,
        any_value(horizon_days) as horizon_days
    from {{ ref('study_calendars') }}
    inner join {{ churnmart.study_settings(horizon_days='integer') }} using (study)
    group by study
),

-- Four horizons in thirds, and three years in quarters. A period is tested where as long a history lies before it.
learned as (
    select
        study,
        known_until - days_back as as_of,
        true as is_learned,
        list_contains(periods, days_back) and as_of - known_from >= greatest(days_back, horizon_days) as is_tested
    from (
        select
            *,
            unnest(periods || flatten(list_transform(
                range(1, 13), lambda step: [step * ceil(horizon_days / 3), step * 90]
            )))::integer as days_back
        from spans
        inner join periods using (study)
    ) as steps
    where as_of - known_from >= horizon_days / 2
),

-- The held-out rows of the churn models need a value only where an offer's profit is worked out.
priced as (
    select distinct study, as_of, true as is_priced
    from {{ ref('fit_predictions') }}
    inner join {{ churnmart.study_settings(offer_cost='double') }} using (study)
    where offer_cost is not null and split in ('validation', 'test')
),

due as (
    select study, as_of, true as is_due
    from {{ ref('stored_forecasts') }}
    inner join periods using (study)
    inner join (select study, covered_from, covered_until from {{ ref('study_calendars') }}) as stretches using (study)
    where
        customers_found is null and list_contains(periods, days)
        and as_of >= covered_from and as_of + days <= covered_until
),

days as (
    select study, as_of, coalesce(bool_or(columns('^is_')), false)
    from (
        select * from learned
        union all by name
        select * from priced
        union all by name
        select * from due
        union all by name
        select study, data_end as as_of, true as is_latest from spans
    ) as wanted
    group by study, as_of
)

select days.*, periods.periods, coalesce(stretches.covered_until - days.as_of, 0) as watched_days
from days
inner join periods using (study)
semi join spans using (study)
left join {{ ref('study_calendars') }} as stretches
    on days.study = stretches.study and days.as_of >= stretches.covered_from and days.as_of < stretches.covered_until
