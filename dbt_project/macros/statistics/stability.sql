{# What a segment adds to the population stability index of two samples: `rows` of `total` in each.
   An empty segment counts as half a row, or as agreeing where less than that was to be expected. #}
{% macro stability(rows, total, other_rows, other_total) -%}
    {%- set one -%}
        if({{ rows }} > 0, {{ rows }} / {{ total }}, least(0.5 / {{ total }}, {{ other_rows }} / {{ other_total }}))
    {%- endset -%}
    {%- set other -%}
        if({{ other_rows }} > 0, {{ other_rows }} / {{ other_total }}, least(0.5 / {{ other_total }}, {{ rows }} / {{ total }}))
    {%- endset -%}
    if({{ rows }} + {{ other_rows }} > 0, ({{ one }} - {{ other }}) * ln({{ one }} / {{ other }}), 0)
{%- endmacro %}
