{# The mean over events of a column whose days have <column>_sum and <column>_count. #}
{% macro mean(column, days=none) -%}
    ({{ churnmart.total(column ~ '_sum', days) }} / nullif({{ churnmart.total(column ~ '_count', days) }}, 0))
{%- endmacro %}
