{# 30 days are a month and 52 weeks a year, but 4 weeks are not a month. #}
{% macro whole_months(months) -%}
    if(abs({{ months }} - round({{ months }})) <= 0.03 * {{ months }}, round({{ months }}), {{ months }})
{%- endmacro %}
