{% macro parse_format(cell, format, zone) -%}
    {%- set text = 'trim(%s::varchar)' % cell -%}
    {%- set number = 'try_cast(' ~ cell ~ ' as double)' -%}
    {%- set plain = '\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?' ~ ('Z?' if zone == 'UTC' else '') ~ ')?' -%}
    {%- set epochs = {'epoch_seconds': '1', 'epoch_milliseconds': '1e3', 'epoch_microseconds': '1e6', 'epoch_nanoseconds': '1e9'} -%}
    {%- set zone = churnmart.literal(zone) -%}
    {%- set iso -%}
        case
            when regexp_full_match({{ cell }}::varchar, '{{ plain }}') then try_cast({{ cell }} as timestamp)
            when not regexp_matches({{ text }}, '^\d{4}[-/]') then null
            when regexp_full_match({{ text }}, '[-/\d]+([T ]+[\d:.]+)?') then try_cast({{ text }} as timestamp)
            {#- A cast would take PM for a time zone, and drop it. #}
            when {{ text }} ilike '%m' and not contains({{ text }}[11:], '/')
                then try_strptime(replace({{ text }}, '/', '-'), ['%Y-%m-%d %I:%M %p', '%Y-%m-%d %I:%M:%S %p'])
            else timezone({{ zone }}, try(cast(
                regexp_replace(regexp_replace({{ text }}, ' ([-+]\d)', '\1'), '^(.{11}\d\d:\d\d)([^:])', '\1:00\2')
                as timestamptz
            )))
        end
    {%- endset -%}
    {%- if format is none -%}
        {{ iso }}
    {%- elif format in epochs -%}
        case when abs({{ number }} / {{ epochs[format] }}) < 2e11 then timezone({{ zone }}, to_timestamp({{ number }} / {{ epochs[format] }})) end
    {%- elif format == 'excel' -%}
        case when {{ number }} between 1 and 73000
            then timestamp '1899-12-30' + to_seconds(round({{ number }} * 86400)) end
    {%- elif '%z' in format -%}
        timezone({{ zone }}, try_strptime({{ text }}, {{ churnmart.literal(format) }}))
    {%- else -%}
        {%- set times = [''] if '%M' in format else ['', ' %H:%M', ' %H:%M:%S', ' %H:%M:%S.%f', ' %I:%M %p', ' %I:%M:%S %p'] -%}
        {#- %Y would read 24 as the year 24, so two digits are tried as such first, or refused. -#}
        {%- set dates = [format] if format.startswith('%Y')
            else [format | replace('%Y', '%y'), format | replace('%y', '%Y')] | unique(true) | list -%}
        {%- set formats = [] -%}
        {%- for time in times %}{% for day in dates %}{% do formats.append(day ~ time) %}{% endfor %}{% endfor -%}
        case
            {% if not format.startswith('%Y-') %}when {{ text }} like '____-__-__%' then null{% endif %}
            when {{ 'true' if not format.startswith('%Y')
                else "regexp_matches(" ~ text ~ ", '^\\d{" ~ (8 if format.startswith('%Y%m%d') else 4) ~ "}')" }}
                then try_strptime({{ text }}, {{ churnmart.literals(formats) }})
        end
    {%- endif -%}
{%- endmacro %}
