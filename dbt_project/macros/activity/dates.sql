{# The few date functions that engines spell differently. The other activity macros keep to SQL
   that DuckDB and Spark share. #}
{% macro days_between(earlier, later) -%}
    {%- if target.type == 'spark' -%}
        datediff({{ later }}, {{ earlier }})
    {%- else -%}
        cast({{ later }} - {{ earlier }} as integer)
    {%- endif -%}
{%- endmacro %}

{% macro day_number(day) -%}
    {{ churnmart.days_between("date '1970-01-01'", day) }}
{%- endmacro %}

{% macro microseconds(moment) -%}
    {{ 'unix_micros' if target.type == 'spark' else 'epoch_us' }}({{ moment }})
{%- endmacro %}

{# Monday is 1 and Sunday 7. 1970-01-01 was a Thursday. #}
{% macro weekday(day) -%}
    (({{ churnmart.day_number(day) }} + 3) % 7 + 7) % 7 + 1
{%- endmacro %}

{% macro ratio(numerator, denominator) -%}
    cast({{ numerator }} as double) / nullif(cast({{ denominator }} as double), 0)
{%- endmacro %}
