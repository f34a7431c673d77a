{# One row per cutoff and customer at risk there, with whether they then fell silent. A large log has a sample at past cutoffs.
       {{ churnmart.activity_labels('wow') }} #}
{% macro activity_labels(study) %}
{%- set s = churnmart.settings(study) %}
{%- set days, calendar = ref(s.outcome.rows), ref(s.outcome.calendar) %}
with cutoffs as ({{ churnmart.cutoffs(study, calendar, s.active_days) }}),

windows as (
    select *, as_of - outage_days - {{ s.active_days }} as active_from
    from cutoffs
    inner join ({{ churnmart.outage_days('cutoffs', calendar) }}) as outages using (as_of)
    cross join (select min(data_end) as data_end from {{ calendar }}) as ends
),

today as (
    select customer_id, as_of, cast(null as boolean) as churned
    from ({{ churnmart.clocked_days(days, calendar) }}) as days
    inner join windows on as_of = data_end and clock_date >= active_from and activity_date < as_of
    where event_count > 0
    group by customer_id, as_of
    having sum(event_count) >= {{ s.min_events }}
),

shares as ({{ churnmart.past_sample(study, 'today', 'cutoffs') }}),

sampled as (
    select customer_id
    from (
        select distinct customer_id from {{ days }} where activity_date >= (select min(active_from) from windows)
    ) as customers
    cross join shares
    where {{ churnmart.is_sampled('share') }}
),

visits as (
    select customer_id, activity_date, clock_date, event_count
    from ({{ churnmart.clocked_days(days, calendar) }}) as days
    where event_count > 0 and customer_id in (select customer_id from sampled)
)

select
    customer_id,
    as_of,
    case when is_known then max(activity_date) < window_start end as churned,
    (select share from shares) as sampled_share
from visits
inner join windows on as_of < data_end and clock_date >= active_from and activity_date < window_end
group by customer_id, as_of, is_known, window_start
having sum(case when activity_date < as_of then event_count end) >= {{ s.min_events }}
union all
select *, 1 as sampled_share from today
{% endmacro %}
