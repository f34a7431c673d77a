{# The labelled rows at whose cutoff a log can speak. Where it does not give the label, it must have run
   for a horizon, and not have been silent for long. At any other, usage is unknown, which is not none. #}
{% macro logged_labels(study, source) -%}
    {%- if source.is_outcome -%}
        {{ ref(study ~ '_labels') }}
    {%- else -%}
    (
        select labels.*
        from {{ churnmart.study_ref(study, study ~ '_labels') }} as labels
        semi join {{ churnmart.study_ref(study, source.calendar) }} as stretches
            on labels.as_of > stretches.covered_from
            and labels.as_of >= stretches.warm_up_until
            and {{ churnmart.days_between('stretches.covered_until', 'labels.as_of') }} * 7 < {{ churnmart.settings(study).horizon_days }}
    )
    {%- endif -%}
{%- endmacro %}
