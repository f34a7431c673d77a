{# The periods that a study is forecast for, shortest first. #}
{% macro forecast_days(study) %}
    {% set s = churnmart.settings(study) %}
    {{ return([30, 90, 180, 365, s.horizon_days, s.gap_days + s.horizon_days, s.value_days] | unique | sort) }}
{% endmacro %}
