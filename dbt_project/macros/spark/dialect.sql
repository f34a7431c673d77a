{# What Spark spells differently. #}
{% macro spark__days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}

{% macro spark__microseconds(moment) -%}
    timestampdiff(microsecond, timestamp_ntz '1970-01-01', {{ moment }})
{%- endmacro %}

{% macro spark__median(value) -%}
    percentile({{ value }}, 0.5)
{%- endmacro %}

{# As bytes, since Spark gives a meaning to a backslash and to ${ even inside quotes. #}
{% macro spark__text_value(text) -%}
    cast(x'{{ text.encode().hex() }}' as string)
{%- endmacro %}
