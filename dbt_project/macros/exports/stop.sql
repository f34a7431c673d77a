{# Stops the build at a row that nothing has settled: {{ churnmart.stop('No rate is set for ', 'currency') }} #}
{% macro stop(message, value) -%}
    {{ 'raise_error' if target.type == 'spark' else 'error' }}(concat({{ churnmart.text_value(message) }}, {{ value }}))
{%- endmacro %}
