{# #REF!, #VALUE! and the like, in any language: a formula that failed. #}
{% macro is_error(cell) -%}
    (starts_with({{ cell }}, '#') and regexp_full_match({{ cell }}, '#[\p{Lu}¡¿/_0]+[!?]|###+'))
{%- endmacro %}
