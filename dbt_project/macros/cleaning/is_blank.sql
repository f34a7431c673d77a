{# Whether a cell is empty, or says so in the usual ways or in the list `missing`. #}
{% macro is_blank(cell, missing=[]) -%}
    {%- set word = 'lower(trim(' ~ cell ~ '))' -%}
    ({{ cell }} is null or {{ churnmart.is_among(word, '[' ~ churnmart.blank_words() ~ ']') }}
    {%- if missing %} or {{ churnmart.is_among(word, churnmart.literals(missing)) }}{% endif %})
{%- endmacro %}
