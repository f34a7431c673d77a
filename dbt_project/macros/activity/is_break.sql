{# Whether a silence is more than the log's rhythm and volume explain. #}
{% macro is_break() -%}
    {%- set least_days, usual_steps, missed_customers = 3, 1.5, 15 -%}
    missing_days >= {{ least_days }} and missing_days > {{ usual_steps }} * usual_step and missing_days * daily_rate >= {{ missed_customers }}
{%- endmacro %}
