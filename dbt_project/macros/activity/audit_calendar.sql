{# Rows for <study>_columns that count stray dates and outages. #}
{% macro audit_calendar(study, days, calendar) %}
{%- set as_of = churnmart.settings(study).as_of %}
select
    'events' as input,
    'occurred_at' as feature,
    [
        (
            select {{ churnmart.issue("'stray date, left out'", 'sum(row_count)', 'min(activity_date)') }}
            from {{ days }}
            where activity_date not between (select min(data_start) from {{ calendar }})
                and (select min(last_event_date) from {{ calendar }})
                {% if as_of %}and activity_date < date '{{ as_of }}'{% endif %}
        ),
        (
            select {{ churnmart.issue("'days without any event, taken as an outage'", 'sum(resumed_on - covered_until)', 'min(covered_until)') }}
            from (
                select covered_until, coalesce(lead(covered_from) over (order by covered_from), data_end) as resumed_on
                from {{ calendar }}
            )
            where resumed_on > covered_until
        )
    ] as issues
{% endmacro %}
