{# A label from the day on which each customer was last seen: {{ churnmart.lapsed('Last login', days=90) }}
   Silence is counted up to the day after the latest in the column, or to `as_of` if that is later. #}
{% macro lapsed(column, days, as_of=none, format=none, zone='UTC', missing=[]) -%}
    {%- set day %}cast({{ churnmart.moment(column, format, zone) }} as date){% endset -%}
    {%- set value %}{{ day }} < greatest(max({{ day }}) over () + 1, cast({{ churnmart.literal(as_of) }} as date)) - {{ days | int }}{% endset -%}
    {{ churnmart.field(column, 'lapsed', '(%s)' % value, missing=missing, note='the label') }}
{%- endmacro %}
