{# As `timestamp`. blank='open' is for an end date: a blank is fine, but one that cannot be read drops its row. #}
{% macro date(column, format=none, zone='UTC', blank='null', missing=[]) -%}
    {%- set value %}cast({{ churnmart.moment(column, format, zone) }} as date){% endset -%}
    {{ churnmart.field(column, 'date', value, blank, missing) }}
{%- endmacro %}
