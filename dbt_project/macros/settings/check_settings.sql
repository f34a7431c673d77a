{# Stops the run, before anything is built, at a setting that is unknown or out of range. #}
{% macro check_settings(given, rules, place) %}
    {% if given is not mapping %}
        {% do churnmart.refuse(place, 'must be a mapping of settings, not ' ~ given) %}
    {% endif %}
    {% for name, value in given.items() %}
        {% if name not in rules %}
            {% do churnmart.refuse(place, 'has no setting `' ~ name ~ '`. Did you mean `'
                ~ churnmart.nearest(name | string, rules) ~ '`?') %}
        {% endif %}
        {% set wanted = none if value is none else churnmart.broken_rule(value, rules[name][1]) %}
        {% if wanted %}
            {% do churnmart.refuse(place ~ '.' ~ name, 'must be ' ~ wanted ~ ', not ' ~ value) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
