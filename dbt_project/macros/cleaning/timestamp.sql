{# {{ churnmart.timestamp('At', format='%d/%m/%Y', zone='Europe/Paris') }} is the wall-clock time in that zone. #}
{% macro timestamp(column, format=none, zone='UTC', blank='null', missing=[]) -%}
    {{ churnmart.field(column, 'timestamp', churnmart.moment(column, format, zone), blank, missing) }}
{%- endmacro %}
