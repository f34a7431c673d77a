{# The months in a billing interval. `otherwise` is for a column of plans, where `Pro` stands beside `Pro annual`. #}
{% macro interval(column, otherwise=none) -%}
    {%- set value = '[%s for months in [%s]][1]' % (churnmart.whole_months('months'), churnmart.parse_interval(churnmart.cell_text(column))) -%}
    {{ churnmart.field(column, 'interval', 'coalesce(%s, %s)' % (value, otherwise | float) if otherwise else value) }}
{%- endmacro %}
