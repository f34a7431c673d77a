{# Whether a row of study_periods covers the last day of a month. #}
{% macro holds_at_month_end(periods, month) -%}
    {{ periods }}.started_on <= last_day({{ month }}) and last_day({{ month }}) < coalesce({{ periods }}.ended_on, date '9999-12-31')
{%- endmacro %}
