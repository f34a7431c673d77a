{# A value's rank within its group, with ties sharing the mean of their places. #}
{% macro mid_rank(value, group) -%}
    rank() over (partition by {{ group }} order by {{ value }}) + (count(*) over (partition by {{ group }}, {{ value }}) - 1) / 2
{%- endmacro %}
