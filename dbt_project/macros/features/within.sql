{# A day's value where it lies in the last `days` days: max({{ churnmart.within('max_level', 60) }}) #}
{% macro within(column, days=none) -%}
    {%- if days is number and days < 1 -%}
        {{ exceptions.raise_compiler_error('days counts back from the cutoff, so it must be 1 or more, not ' ~ days) }}
    {%- endif -%}
    {% if days %}case when days_ago <= {{ days }} then {{ column }} end{% else %}{{ column }}{% endif %}
{%- endmacro %}
