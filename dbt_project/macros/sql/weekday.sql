{# Monday is 1 and Sunday 7. 1970-01-01 was a Thursday. #}
{% macro weekday(day) -%}
    (({{ churnmart.day_number(day) }} + 3) % 7 + 7) % 7 + 1
{%- endmacro %}
