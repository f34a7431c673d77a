{# Days of outage before each of some cutoffs. One that is still running at a past cutoff does not
   count, since only later events show it to be an outage. Days past the log's end do: for one that gives the
   label that is the data's end, and for another its last event, unless more follow as_of. #}
{% macro outage_days(cutoffs, calendar, gives_label=true) %}
    {%- set log_end = 'greatest(data_end, last_event_date + 1)' if gives_label else 'if(days_past_end > 0, data_end, last_event_date + 1)' %}
    select
        as_of,
        cast(
            sum(case when resumed_on <= as_of then {{ churnmart.days_between('covered_until', 'resumed_on') }} else 0 end)
            + greatest(0, max({{ churnmart.days_between(log_end, 'as_of') }})) as integer
        ) as outage_days
    from (select distinct as_of from {{ cutoffs }}) as dates
    cross join {{ calendar }} as stretches
    group by as_of
{% endmacro %}
