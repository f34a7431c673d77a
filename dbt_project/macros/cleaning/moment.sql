{# DuckDB names its types in capitals, and Spark in small letters. #}
{% macro moment(column, format, zone) -%}
    {%- set cell = churnmart.cell(column) -%}
    case
        when typeof({{ cell }}) in ('TIMESTAMP WITH TIME ZONE', 'timestamp')
            then {{ adapter.dispatch('in_zone', 'churnmart')(cell, zone) }}
        when lower(typeof({{ cell }})) in ('date', 'timestamp', 'timestamp_s', 'timestamp_ms', 'timestamp_ns', 'timestamp_ntz')
            then cast({{ cell }} as {{ 'timestamp_ntz' if target.type == 'spark' else 'timestamp' }})
        else {{ churnmart.from_text(column, 'timestamp', churnmart.parse_timestamp(cell, format, zone)) }}
    end
{%- endmacro %}
