{# `True.` is `true`, and `1.0` is `1`. #}
{% macro parse_label(cell) -%}
    regexp_replace({{ churnmart.default__parse_category(cell) }}, '[.,]0*$', '')
{%- endmacro %}
