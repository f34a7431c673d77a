{% macro microseconds(moment) -%}
    {{ adapter.dispatch('microseconds', 'churnmart')(moment) }}
{%- endmacro %}

{% macro default__microseconds(moment) -%}
    epoch_us({{ moment }})
{%- endmacro %}

{% macro spark__microseconds(moment) -%}
    timestampdiff(microsecond, timestamp_ntz '1970-01-01', {{ moment }})
{%- endmacro %}
