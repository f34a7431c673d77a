{# A select list of every column but these. #}
{% macro all_but(names) -%}
    *{% if names %} {{ 'except' if target.type == 'spark' else 'exclude' }} (
        {%- for name in names %}{{ churnmart.identifier(name) }}{{ ', ' if not loop.last }}{% endfor -%}
    ){% endif %}
{%- endmacro %}
