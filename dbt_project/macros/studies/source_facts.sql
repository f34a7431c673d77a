{# One row: what a study's settings and calendars add to export_facts. #}
{% macro source_facts(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- set accepted = var('accept_changes', false) %}
    {%- set log = 'usage_calendar' if s.kind == 'subscriptions' and s.events_file else 'calendar' %}
    select
        '{{ churnmart.definition_id(study, but='as_of') }}' as definition_id,
        cast({{ churnmart.literal(s.as_of) }} as date) as saved_as_of,
        {{ accepted is true or study in ([accepted] if accepted is string else accepted or []) }} as is_accepted,
        {%- if s.kind == 'customers' %}
        0 as days_past_end,
        cast(null as struct(day date, share double)) as cliff
        {%- else %}
        (select max(days_past_end) from {{ churnmart.study_ref(study, 'calendar') }}) as days_past_end,
        (
            select max(struct_pack(day := cliff_on, share := cliff_share)) filter (cliff_on is not null)
            from {{ churnmart.study_ref(study, log) }}
        ) as cliff
        {%- endif %}
{% endmacro %}
