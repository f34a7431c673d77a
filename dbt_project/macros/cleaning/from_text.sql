{# Only DuckDB parses text. Spark stops at a number or a time that is text, rather than guess at it. #}
{% macro from_text(column, kind, parsed) -%}
    {%- if target.type == 'spark' -%}
        raise_error({{ churnmart.text_value('On Spark, %s must be a %s column.' % (column, kind)) }})
    {%- else -%}
        {{ parsed }}
    {%- endif -%}
{%- endmacro %}
