-- One row per log study, cohort and half-month: what a sample of the customers spent. Forecasts learn the seasons
-- from it. Half-months are numbered back from the data's end, and a cohort is that of the first purchase.
{% set half_month_days = 365.25 / 24 %}
{% set largest_over_mean = 5 %}

with sampled as (
    select study, customer_id
    from {{ ref('forecast_rows') }}
    semi join (select * from {{ ref('forecast_cutoffs') }} where is_latest) using (study, as_of)
    where is_sampled
),

days as (
    {% call(study) churnmart.each_study() %}
        select null::varchar as customer_id, null::date as activity_date, null::decimal(38, 6) as net_amount_sum
        where false
        {% if churnmart.settings(study).kind == 'events' %}
            union all by name
            select columns('^(customer_id|activity_date|net_amount_sum)$')
            from {{ churnmart.study_ref(study, churnmart.settings(study).outcome.rows) }}
            where event_count > 0 and customer_id in (select customer_id from sampled where study = '{{ study }}')
        {% endif %}
    {% endcall %}
),

-- Those that an outage or the log's start cuts into would look like a low season.
covered as (
    select
        study,
        activity_date::date as activity_date,
        floor((data_end - activity_date::date - 1) / {{ half_month_days }})::integer as half_month,
        count(*) over (partition by study, half_month) as days
    from {{ ref('study_calendars') }}
    cross join unnest(range(covered_from, covered_until, interval 1 day)) as dates (activity_date)
),

visits as (
    select
        study,
        half_month,
        days,
        max(half_month) over (partition by study, customer_id) as cohort,
        -- A few large orders make no season.
        least(net_amount_sum, {{ largest_over_mean }} * avg(net_amount_sum) over (partition by study, half_month))
            as spent
    from days
    inner join covered using (study, activity_date)
    where net_amount_sum > 0
)

select
    study,
    cohort,
    half_month,
    days,
    {{ churnmart.exact_sum('spent') }}::double as spent,
    {{ churnmart.exact_sum('spent * spent') }}::double as squares
from visits
where days >= floor({{ half_month_days }})
group by study, cohort, half_month, days
