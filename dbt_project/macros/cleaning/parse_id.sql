{# 17.0 is customer 17, as a program that took ids for numbers saved them. 1.23457E+11 has lost its
   last digits to one, and cannot be read. #}
{% macro default__parse_id(cell) -%}
    {%- set id = 'trim(' ~ cell ~ ')' -%}
    case
        when {{ churnmart.is_among(id, '[' ~ churnmart.blank_ids() ~ ']') }} or {{ churnmart.is_error(cell) }} then null
        when not (contains({{ cell }}, '.') or contains({{ cell }}, ',') or contains({{ cell }}, '+')) then {{ id }}
        when regexp_extract({{ cell }}, '^ *-?\d+([.,]\d+)?([eE]\+\d+|[.,]0+) *$') = '' then {{ id }}
        else nullif(regexp_extract({{ id }}, '^(-?\d+)[.,]0+$', 1), '')
    end
{%- endmacro %}

{% macro spark__parse_id(cell) -%}
    {%- set id = churnmart.spark_trim(cell) -%}
    case when {{ id }} not in ({{ churnmart.blank_ids() | replace('\\', '\\\\') }}) then regexp_replace({{ id }}, '^(-?[0-9]+)[.,]0+$', '$1') end
{%- endmacro %}
