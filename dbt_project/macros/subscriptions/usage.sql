{# The labelled rows at whose cutoff a usage log can speak: it has run for a horizon, and has not
   been silent for long. At any other, usage is unknown, which is not the same as none. #}
{% macro with_known_usage(study, labels, usage_calendar) %}
    select labels.*
    from {{ labels }} as labels
    semi join {{ usage_calendar }} as stretches
        on labels.as_of > stretches.covered_from
        and labels.as_of >= stretches.warm_up_until
        and (labels.as_of - stretches.covered_until) * 7 < {{ churnmart.settings(study).horizon_days }}
{% endmacro %}

{# A row for <study>_columns that counts the others. #}
{% macro audit_usage(study, labels, usage_calendar) %}
select
    'events' as input,
    'occurred_at' as feature,
    [{{ churnmart.issue("'cutoff that the log does not cover, so usage is blank'", 'count(*)', 'max(as_of)') }}] as issues
from {{ labels }}
anti join ({{ churnmart.with_known_usage(study, labels, usage_calendar) }}) as known using (as_of)
{% endmacro %}
