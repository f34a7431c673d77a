{# One row per stretch of days that a log covers; outages lie between them.
       {{ churnmart.activity_calendar('wow') }} #}
{% macro activity_calendar(study, source='events') %}
{%- set s = churnmart.settings(study) %}
{%- set days = '(select * from %s where row_count > 0)' % ref(s.sources[source].rows) %}
with regular as ({{ churnmart.regular_days(days, s.as_of) }}),

span as (
    select
        min(activity_date) as data_start,
        max(activity_date) as last_event_date,
        max(all_rows) - sum(row_count) as stray_rows,
        {% if s.as_of -%}
        date '{{ s.as_of }}'
        {%- else -%}
        -- An export cuts the last day short, unless that day ran as late as days usually do.
        max(activity_date) + case
            when max_by(closing_time, activity_date) >= percentile_disc(0.1) within group (order by closing_time)
                then 1
            else 0
        end
        {%- endif %} as data_end
    from regular
),

gaps as (
    select
        *,
        lead(activity_date) over (order by activity_date) is null as is_last,
        {{ churnmart.days_between('activity_date', 'coalesce(lead(activity_date) over (order by activity_date), data_end)') }} - 1
            as missing_days
    from regular cross join span
    where not is_thin
),

complete_days as (select * from gaps where activity_date < data_end),

past_end as (
    select
        count(case when activity_date >= data_end then 1 end)
        / greatest(1, count(case when activity_date < data_end then 1 end) / 90) as days_past_end
    from {{ days }} as days cross join span
    where activity_date >= data_end - 90
),

stretch_ends as (
    select *, {{ churnmart.is_break() }} and missing_days * 7 >= {{ s.horizon_days }} as starts_outage
    from gaps
)

select
    coalesce(lag(activity_date + missing_days + 1) over (order by activity_date), data_start) as covered_from,
    case when starts_outage then activity_date + 1 else data_end end as covered_until,
    case when starts_outage then activity_date + missing_days + 1 else data_end end as resumed_on,
    cast(sum(missing_days) over (order by activity_date) - missing_days as integer) as skipped_days,
    data_start,
    data_start + {{ s.horizon_days }} as warm_up_until,
    data_start + {{ s.horizon_days }} as signups_known_from,
    last_event_date,
    data_end,
    days_past_end,
    cliff_on,
    cliff_share,
    true as return_undoes_churn,
    all_rows,
    stray_rows,
    '{{ churnmart.definition_id(study) }}' as definition_id
from stretch_ends
cross join past_end
cross join ({{ churnmart.cliff(days, 'complete_days') }}) as cliff
where starts_outage or is_last
{% endmacro %}
