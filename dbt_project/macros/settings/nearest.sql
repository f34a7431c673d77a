{# The choice that shares the most pairs of letters with a misspelt name. #}
{% macro nearest(name, choices) %}
    {% set scores = [] %}
    {% for choice in choices %}
        {% set shared = [] %}
        {% for start in range(name | length - 1) if name[start:start + 2] in choice %}
            {% do shared.append(start) %}
        {% endfor %}
        {% do scores.append((shared | length, -(choice | length), choice)) %}
    {% endfor %}
    {{ return((scores | max)[2]) }}
{% endmacro %}
