{# One row per stretch of days that a log covers; outages lie between them.
       {{ churnmart.activity_calendar('wow', 'snapshots') }}
   docs/method.md gives the rules for stray dates, outages and the last complete day. #}
{% macro activity_calendar(study, rows) %}
{%- set s = churnmart.settings(study) %}
{%- set as_of = "date '" ~ s.as_of ~ "'" if s.as_of else none %}
{#- A silence that the log's own rhythm and volume do not explain. #}
{%- set is_break = 'missing_days >= 3 and missing_days > 1.5 * usual_step and missing_days * daily_rate >= 15' %}
with daily as (
    select
        cast(occurred_at as date) as activity_date,
        count(distinct customer_id) as customers,
        count(*) as row_count,
        {{ churnmart.microseconds('max(occurred_at)') }} % 86400000000 as closing_time
    from {{ rows }}
    {% if as_of %}where occurred_at < {{ as_of }}{% endif %}
    group by 1
),

paced as (
    select
        *,
        {{ churnmart.days_between('activity_date', 'lead(activity_date) over (order by activity_date)') }} - 1 as missing_days,
        {{ churnmart.days_between('activity_date', 'max(activity_date) over ()') }} as days_left,
        sum(customers) over (
            order by {{ churnmart.day_number('activity_date') }} range between 27 preceding and current row
        ) / 28 as daily_rate,
        sum(customers) over (order by activity_date) as so_far,
        sum(customers) over () as total
    from daily
),

habits as (
    select
        percentile_disc(0.85) within group (order by missing_days) + 1 as usual_step,
        percentile_disc(0.1) within group (order by closing_time) as early_closing_time
    from paced
),

body as (
    select
        max(case when missing_days > 365 and so_far <= 0.1 * total then activity_date end) as strays_until,
        min(case
            when missing_days > 365 and total - so_far <= greatest(1, 0.1 * total) and so_far > 0.5 * total then activity_date
            when {{ is_break }} and total - so_far <= least(greatest(2, 0.01 * total), 0.1 * daily_rate * days_left)
                then activity_date
        end) as strays_after
    from paced cross join habits
),

kept as (
    select
        activity_date,
        daily_rate,
        usual_step,
        min(activity_date) over () as data_start,
        max(activity_date) over () as last_event_date,
        {% if as_of %}{{ as_of }}{% else -%}
        max(case when closing_time >= early_closing_time then activity_date + 1 else activity_date end) over ()
        {%- endif %} as data_end
    from paced cross join habits cross join body
    where coalesce(activity_date > strays_until, true) and coalesce(activity_date <= strays_after, true)
),

strays as (
    select * from daily where activity_date not in (select activity_date from kept)
),

stretch_ends as (
    select *, {{ is_break }} and missing_days * 7 >= {{ s.horizon_days }} as starts_outage
    from (
        select
            *,
            {{ churnmart.days_between('activity_date', 'coalesce(lead(activity_date) over (order by activity_date), data_end)') }} - 1
                as missing_days
        from kept
    ) as gaps
)

select
    coalesce(lag(activity_date + missing_days + 1) over (order by activity_date), data_start) as covered_from,
    case when starts_outage then activity_date + 1 else data_end end as covered_until,
    cast(sum(missing_days) over (order by activity_date) - missing_days as integer) as skipped_days,
    data_start,
    data_start + {{ s.horizon_days }} as warm_up_until,
    last_event_date,
    data_end,
    true as return_undoes_churn,
    (select sum(row_count) from strays) as stray_rows,
    (select min(activity_date) from strays) as first_stray_date
from stretch_ends
where starts_outage or activity_date = last_event_date
{% endmacro %}
