{# A decayed total over the days of the customer's tenure, decayed alike. A third of a horizon is added, so that
   newcomers do not look keen. #}
{% macro per_decayed_day(total, half_life_days, horizon_days) -%}
    {{ total }} / ({{ half_life_days }} / ln(2) * (1 - pow(0.5, tenure_days / {{ half_life_days }})) + {{ horizon_days / 3 }})
{%- endmacro %}
