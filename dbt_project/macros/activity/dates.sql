{# The few date functions that engines spell differently. The other activity macros keep to SQL
   that DuckDB and Spark share. #}
{% macro days_between(earlier, later) -%}
    {{ adapter.dispatch('days_between', 'churnmart')(earlier, later) }}
{%- endmacro %}

{% macro default__days_between(earlier, later) -%}
    cast({{ later }} - {{ earlier }} as integer)
{%- endmacro %}

{% macro microseconds(moment) -%}
    {{ adapter.dispatch('microseconds', 'churnmart')(moment) }}
{%- endmacro %}

{% macro default__microseconds(moment) -%}
    epoch_us({{ moment }})
{%- endmacro %}

{% macro day_number(day) -%}
    {{ churnmart.days_between("date '1970-01-01'", day) }}
{%- endmacro %}

{# Monday is 1 and Sunday 7. 1970-01-01 was a Thursday. #}
{% macro weekday(day) -%}
    (({{ churnmart.day_number(day) }} + 3) % 7 + 7) % 7 + 1
{%- endmacro %}
