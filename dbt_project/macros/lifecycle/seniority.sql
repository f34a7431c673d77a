{# 1, 2 or 3 for a row whose `period` is under 3, under 12, or more months after its `first_period`. #}
{% macro seniority() -%}
    case
        when date_diff('month', first_period, period) >= 12 then 3
        when date_diff('month', first_period, period) >= 3 then 2
        else 1
    end
{%- endmacro %}
