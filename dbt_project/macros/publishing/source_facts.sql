{# One row: what a study's settings and calendars add to export_facts. #}
{% macro source_facts(study) %}
    {%- set s = churnmart.settings(study) %}
    {%- set accepted = var('accept_changes', false) %}
    select
        '{{ churnmart.definition_id(study, but='as_of') }}' as definition_id,
        cast({{ churnmart.literal(s.as_of) }} as date) as saved_as_of,
        {{ accepted is true or study in ([accepted] if accepted is string else accepted or []) }} as is_accepted,
        coalesce(max(days_past_end) filter (is_outcome), 0) as days_past_end,
        max(struct_pack(day := cliff_on, share := cliff_share)) filter (cliff_on is not null) as cliff
    from (
        select false as is_outcome, 0 as days_past_end, null::date as cliff_on, null::double as cliff_share
        {%- for source in s.sources.values() if source.is_dated %}
        union all
        select {{ source.is_outcome }}, days_past_end, cliff_on, cliff_share from {{ churnmart.study_ref(study, source.calendar) }}
        {%- endfor %}
    )
{% endmacro %}
