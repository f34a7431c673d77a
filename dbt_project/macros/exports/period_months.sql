{# The billing term that a period of so many days is, give or take a few; null where it is none. #}
{% macro period_months(days) -%}
    case
        when {{ days }} between 6 and 8 then 12 / 52
        when {{ days }} between 13 and 15 then 24 / 52
        {%- for months in [1, 3, 6, 12, 24, 36] %}
        when abs({{ days }} - {{ months }} * 365.25 / 12) <= {{ 5.5 if months == 1 else 10 }} then {{ months }}
        {%- endfor %}
    end
{%- endmacro %}
