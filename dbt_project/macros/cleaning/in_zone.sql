{% macro default__in_zone(instant, zone) -%}
    timezone({{ churnmart.literal(zone) }}, cast({{ instant }} as timestamptz))
{%- endmacro %}

{% macro spark__in_zone(instant, zone) -%}
    convert_timezone('UTC', {{ churnmart.text_value(zone) }},
        timestampadd(microsecond, unix_micros(cast({{ instant }} as timestamp)), timestamp_ntz '1970-01-01'))
{%- endmacro %}
