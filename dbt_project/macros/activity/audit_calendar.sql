{# A row for <study>_columns that counts stray dates and outages. #}
{% macro audit_calendar(calendar) %}
select
    'events' as input,
    'occurred_at' as feature,
    [
        {{ churnmart.issue("'stray date, left out'", 'max(stray_rows)', 'max(first_stray_date)') }},
        {{ churnmart.issue("'days without any event, taken as an outage'", 'sum(resumed_on - covered_until)',
            'min(covered_until) filter (resumed_on > covered_until)') }}
    ] as issues
from (
    select *, coalesce(lead(covered_from) over (order by covered_from), data_end) as resumed_on
    from {{ calendar }}
)
{% endmacro %}
