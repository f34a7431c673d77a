{# One row per cutoff and customer at risk there, with whether they then fell silent:
       {{ churnmart.activity_labels('wow', ref('wow_days'), ref('wow_calendar')) }} #}
{% macro activity_labels(study, days, calendar) %}
{%- set s = churnmart.settings(study) %}
with cutoffs as ({{ churnmart.cutoffs(study, calendar, s.active_days) }})

select
    days.customer_id,
    cutoffs.as_of,
    case when cutoffs.is_known then max(days.activity_date) < cutoffs.window_start end as churned
from {{ days }} as days
inner join cutoffs
    on days.activity_date >= cutoffs.as_of - {{ s.active_days }}
    and days.activity_date < cutoffs.window_end
where days.event_count > 0
group by days.customer_id, cutoffs.as_of, cutoffs.is_known, cutoffs.window_start
having sum(case when days.activity_date < cutoffs.as_of then days.event_count end) >= {{ s.min_events }}
{% endmacro %}
