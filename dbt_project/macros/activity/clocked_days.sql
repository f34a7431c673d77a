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
