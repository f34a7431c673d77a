{# On Spark, a log is a table whose columns have their types already. A staging line gives the value
   itself, and stops the build at a number or a time that is text, rather than guess at it. #}
{% macro spark__raw_rows(study, input) %}
    {%- set table = churnmart.settings(study).spark_table %}
    {%- if execute and not (table and input == 'events') %}
        {%- do churnmart.refuse(study, 'needs spark_table, and no other input than that log, to run on Spark') %}
    {%- endif %}
    select * from {{ table }}
{% endmacro %}

{% macro spark__field(column, kind, value, blank, missing, note, zone) -%}
    {%- set cell = 'raw.`' ~ (column or '') | replace('`', '``') ~ '`' -%}
    {%- set text = "regexp_replace(cast(" ~ cell ~ " as string), '^\\\\p{Zs}+|\\\\p{Zs}+$', '')" -%}
    {%- set refusal = 'raise_error(' ~ churnmart.spark__text_value('On Spark, ' ~ column ~ ' must be a ' ~ kind ~ ' column.') ~ ')' -%}
    {%- if kind == 'id' -%}
        case when {{ text }} not in ({{ churnmart.blank_ids() | replace('\\', '\\\\') }}) then regexp_replace({{ text }}, '^(-?[0-9]+)[.,]0+$', '$1') end
    {%- elif kind == 'category' -%}
        case when lower({{ text }}) not in ({{ churnmart.blank_words() | replace('\\', '\\\\') }}) then lower({{ text }}) end
    {%- elif kind == 'number' and blank != 'drop' -%}
        if(typeof({{ cell }}) = 'string', {{ refusal }},
            coalesce(nanvl(cast({{ cell }} as double), null), {{ 0 if blank == 'zero' else 'null' }}))
    {%- elif kind == 'timestamp' -%}
        case
            when typeof({{ cell }}) = 'timestamp' then convert_timezone(
                'UTC', {{ churnmart.spark__text_value(zone) }},
                timestampadd(microsecond, unix_micros(cast({{ cell }} as timestamp)), timestamp_ntz '1970-01-01')
            )
            when typeof({{ cell }}) in ('timestamp_ntz', 'date') then cast(cast({{ cell }} as string) as timestamp_ntz)
            else {{ refusal }}
        end
    {%- elif kind == 'ignored' -%}
        cast(null as string)
    {%- elif execute -%}
        {{ exceptions.raise_compiler_error('On Spark, read ' ~ column ~ ' with plain SQL, or as a category or a number.') }}
    {%- endif -%}
{%- endmacro %}

{% macro spark__cleaned(fields) -%}
    (select * from {{ fields }} where customer_id is not null and occurred_at is not null) as cleaned
{%- endmacro %}
