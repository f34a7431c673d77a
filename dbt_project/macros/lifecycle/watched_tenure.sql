{# For how many units of its tenure a customer table watched each customer: 'inf' for all of it. None
   where that is unknown, or no whole number, as a month is not when the tenure is in years. #}
{% macro watched_tenure(study) %}
    {% set s, unit_days = churnmart.settings(study), {'days': 1, 'weeks': 7, 'months': 30.44, 'years': 365.25} %}
    {% set unit = s.tenure_unit or unit_days | select('in', s.tenure_column or '') | first | default(none) %}
    {% if s.tenure_column and s.has_all_leavers %}
        {{ return('inf') }}
    {% elif not (s.tenure_column and unit and s.label_period_days) %}
        {{ return(none) }}
    {% endif %}
    {% set units = s.label_period_days / unit_days[unit] %}
    {{ return(units | round if (units - units | round) | abs <= 0.1 * units else none) }}
{% endmacro %}
