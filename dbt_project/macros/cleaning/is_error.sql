{# #REF!, #VALUE! and the like, in any language: a formula that failed.
   DuckDB runs regexp_extract once for each different value, and regexp_matches for each row. #}
{% macro is_error(cell) -%}
    (starts_with({{ cell }}, '#') and regexp_extract({{ cell }}, '^(#[\p{Lu}¡¿/_0]+[!?]|###+)$') != '')
{%- endmacro %}
