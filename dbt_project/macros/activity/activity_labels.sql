{# One row per cutoff and customer at risk there, with whether they then fell silent:
       {{ churnmart.activity_labels('wow') }} #}
{% macro activity_labels(study) %}
{%- set s = churnmart.settings(study) %}
{%- set days, calendar = ref(s.outcome.rows), ref(s.outcome.calendar) %}
with cutoffs as ({{ churnmart.cutoffs(study, calendar, s.active_days) }}),

windows as (
    select *, as_of - outage_days - {{ s.active_days }} as active_from
    from cutoffs
    inner join ({{ churnmart.outage_days('cutoffs', calendar) }}) as outages using (as_of)
)

select
    days.customer_id,
    windows.as_of,
    case when windows.is_known then max(days.activity_date) < windows.window_start end as churned
from ({{ churnmart.clocked_days(days, calendar) }}) as days
inner join windows on days.clock_date >= windows.active_from and days.activity_date < windows.window_end
where days.event_count > 0
group by days.customer_id, windows.as_of, windows.is_known, windows.window_start
having sum(case when days.activity_date < windows.as_of then days.event_count end) >= {{ s.min_events }}
{% endmacro %}
