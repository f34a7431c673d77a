{# The ends of the decayed features' names, with their half-lives in days. #}
{% macro half_lives(horizon_days) %}
    {{ return({'_short': horizon_days / 8, '': horizon_days, '_long': horizon_days * 8}) }}
{% endmacro %}
