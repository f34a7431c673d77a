{# The first renewal on or after `day`, of a subscription that is billed every so many months from `first_day`. #}
{% macro next_renewal(first_day, months, day) -%}
    {%- set terms %}floor(({{ day }} - {{ first_day }}) * 12 / 365.25 / {{ months }}){% endset -%}
    case when isfinite({{ months }}) and {{ months }} > 0 then list_min(list_filter([
        cast({{ first_day }} + if(
            {{ months }} = round({{ months }}),
            to_months(cast(term * {{ months }} as integer)),
            to_days(cast(term * round({{ months }} * 365.25 / 12) as integer))
        ) as date)
        for term in [greatest(1, {{ terms }} + step) for step in [0, 1, 2]]
    ], lambda renewal: renewal >= {{ day }})) end
{%- endmacro %}
