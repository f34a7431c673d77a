{# One row per spell of a customer's activity. It ends on the day that their silence reaches the
   horizon. #}
{% macro activity_periods(study) %}
{%- set s = churnmart.settings(study) %}
{%- set days, calendar, horizon_days = ref(s.outcome.rows), ref(s.outcome.calendar), s.horizon_days %}
with clocked as (
    select customer_id, activity_date, clock_date
    from ({{ churnmart.clocked_days(days, calendar) }}) as days
    where event_count > 0 and activity_date < (select min(data_end) from {{ calendar }})
),

edges as (
    select
        *,
        coalesce(lag(clock_date) over visits + {{ horizon_days }} < clock_date, true) as is_first,
        coalesce(clock_date + {{ horizon_days }} < lead(clock_date) over visits, true) as is_last
    from clocked
    window visits as (partition by customer_id order by activity_date)
),

spells as (
    select
        customer_id,
        activity_date as started_on,
        is_first,
        case when is_last then clock_date else lead(clock_date) over (partition by customer_id order by activity_date) end
            + {{ horizon_days }} as silent_on
    from edges
    where is_first or is_last
)

select
    spells.customer_id,
    spells.started_on,
    spells.silent_on + stretches.skipped_days as ended_on,
    cast(null as decimal(38, 6)) as amount
from spells
left join {{ calendar }} as stretches
    on spells.silent_on >= stretches.covered_from - stretches.skipped_days
    and spells.silent_on < stretches.covered_until - stretches.skipped_days
where spells.is_first
{% endmacro %}
