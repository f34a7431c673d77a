{# What a subscription's status means. More words go under their meaning:
       {{ churnmart.status('Status', ended=['gone']) }}
   A word without a meaning stops the build. #}
{% macro status(column) -%}
    {{ churnmart.field(column, 'status', churnmart.meaning(column, churnmart.status_words(), kwargs)) }}
{%- endmacro %}
