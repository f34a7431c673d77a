{# A row for <study>_columns that counts stray dates and outages. #}
{% macro audit_calendar(calendar) %}
select
    'events' as input,
    'occurred_at' as feature,
    [
        {{ churnmart.issue("'stray date, left out'", 'max(stray_rows)',
            "'outside ' || max(data_start) || ' to ' || max(last_event_date)") }},
        {{ churnmart.issue("'days with next to no events, taken as an outage'", 'sum(resumed_on - covered_until)',
            'min(covered_until) filter (resumed_on > covered_until)') }}
    ] as issues
from {{ calendar }}
{% endmacro %}
