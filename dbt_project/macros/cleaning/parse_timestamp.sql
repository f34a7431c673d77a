{# Wall-clock time in `zone`. A time without an offset is taken to be in that zone already.
   `format` is none for ISO, a strptime pattern, excel, or epoch_seconds to epoch_nanoseconds.
   A list gives several. ISO and months by name cannot be misread, so they are always accepted. #}
{% macro parse_timestamp(cell, format=none, zone='UTC') -%}
    {%- set formats = [format] if format is string else format or [] -%}
    coalesce(
        {%- for one in formats %}{{ churnmart.parse_format(cell, one, zone) }}, {% endfor %}
        {{ churnmart.parse_format(cell, none, zone) }},
        case when regexp_matches({{ cell }}::varchar, '[a-zA-Z]{3}.*\d') then try_strptime(
            regexp_replace(trim({{ cell }}::varchar), '[-,. /]+', ' ', 'g'), {{ churnmart.named_month_formats() }}
        ) end
    )
{%- endmacro %}
