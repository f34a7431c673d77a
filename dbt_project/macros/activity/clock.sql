{# Days of outage before each of some cutoffs. One that is still running at a past cutoff does not
   count, since only later events show it to be an outage. Days past the log's end do. #}
{% macro outage_days(cutoffs, calendar) %}
    select
        as_of,
        cast(
            sum(case when resumed_on <= as_of then {{ churnmart.days_between('covered_until', 'resumed_on') }} else 0 end)
            + greatest(0, max({{ churnmart.days_between('greatest(data_end, last_event_date + 1)', 'as_of') }})) as integer
        ) as outage_days
    from (select distinct as_of from {{ cutoffs }}) as dates
    cross join {{ calendar }} as stretches
    group by as_of
{% endmacro %}

{# Customer-days without the strays, and with `clock_date`: the date on a clock that stops during outages.
   Silence is measured on it, or an outage would make everybody a churner. #}
{% macro clocked_days(days, calendar) %}
    select
        days.*,
        case
            when stretches.resumed_on > stretches.covered_until then least(days.activity_date, stretches.covered_until - 1)
            else days.activity_date
        end - stretches.skipped_days as clock_date
    from {{ days }} as days
    inner join {{ calendar }} as stretches
        on days.activity_date >= stretches.covered_from
        and days.activity_date <= case
            when stretches.resumed_on = stretches.data_end then stretches.last_event_date else stretches.resumed_on - 1
        end
{% endmacro %}
