{% macro refuse(place, problem) %}
    {{ exceptions.raise_compiler_error('churn_studies.' ~ place ~ ' ' ~ problem) }}
{% endmacro %}
