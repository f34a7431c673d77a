{# Whether the customer of a row churned, for a cutoff that need not be one of today's. `rows` has study, customer_id, as_of
   and window_end, and `calendar` is the study's row of study_calendars. #}
{% macro left_by_spells(rows, calendar) -%}
    not exists (
        select 1
        from {{ ref('study_spells') }} as spells
        where
            spells.study = {{ rows }}.study
            and spells.customer_id = {{ rows }}.customer_id
            and spells.started_on < if({{ calendar }}.return_undoes_churn, {{ rows }}.window_end, {{ rows }}.as_of)
            and coalesce(spells.ended_on >= {{ rows }}.window_end, true)
    )
{%- endmacro %}
