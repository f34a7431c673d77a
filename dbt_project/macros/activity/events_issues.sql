{# A log's stray dates and outages, and the cutoffs that it does not cover. The build stops where Spark
   ran with other settings than today's. #}
{% macro events_issues(study, source) %}
    select
        'occurred_at',
        if(min(definition_id) = '{{ churnmart.definition_id(study) }}' or {{ not churnmart.settings(study).spark_results }}, [
            {{ churnmart.issue('stray date, left out', 'max(stray_rows)',
                "'outside ' || max(data_start) || ' to ' || max(last_event_date)") }},
            {{ churnmart.issue('days with next to no events, taken as an outage', 'sum(resumed_on - covered_until)',
                'min(covered_until) filter (resumed_on > covered_until)') }}
        ], error('Study {{ study }}: its settings have changed since Spark built it. Build it with --target spark again.'))
    from {{ churnmart.study_ref(study, source.calendar) }}
    {%- if not source.is_outcome %}
    union all
    select 'occurred_at', [{{ churnmart.issue('cutoff that the log does not cover, so usage is blank', 'count(*)', 'max(as_of)') }}]
    from {{ churnmart.study_ref(study, study ~ '_labels') }}
    anti join {{ churnmart.logged_labels(study, source) }} as logged using (as_of)
    {%- endif %}
{% endmacro %}
