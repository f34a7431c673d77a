{# A day total, summed over the history with each day counting half for every `half_life_days` since:
       {{ churnmart.decayed('price_sum', 30) }} as recent_price
   It is summed as whole numbers, which add up exactly in any order. #}
{% macro decayed(column, half_life_days, digits=4) -%}
    cast(coalesce(sum(
        try_cast(floor(1e{{ digits }} * exp(ln(0.5) * days_ago / {{ half_life_days }}) * {{ column }} + 0.5) as bigint)
    ), 0) as double) / 1e{{ digits }}
{%- endmacro %}
