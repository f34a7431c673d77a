{# The few date functions that engines spell differently. The other activity macros keep to SQL
   that DuckDB and Spark share. #}
{% macro days_between(earlier, later) -%}
    {{ adapter.dispatch('days_between', 'churnmart')(earlier, later) }}
{%- endmacro %}

{% macro default__days_between(earlier, later) -%}
    cast({{ later }} - {{ earlier }} as integer)
{%- endmacro %}

{% macro spark__days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}
