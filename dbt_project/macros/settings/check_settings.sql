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

{% macro refuse(place, problem) %}
    {{ exceptions.raise_compiler_error('churn_studies.' ~ place ~ ' ' ~ problem) }}
{% endmacro %}

{# What the value should have been, or none where it is fine. #}
{% macro broken_rule(value, rule) %}
    {% if rule is mapping %}
        {% set fits = value is number and value is not boolean
            and rule.min <= value <= rule.get('max', value)
            and (value is integer or not rule.get('whole')) %}
        {% set wanted = ('a whole number' if rule.get('whole') else 'a number') ~ ' from '
            ~ rule.min ~ (' to ' ~ rule.max if 'max' in rule else ' up') %}
    {% elif rule is not string %}
        {% set fits, wanted = value in rule, 'one of ' ~ rule | join(', ') %}
    {% else %}
        {% set is_list = value is sequence and value is not string and value is not mapping %}
        {% set items = value if is_list else [value] %}
        {% set are_dates = modules.re.fullmatch('(\\d{4}-\\d\\d-\\d\\d)*', items | join) %}
        {% set fits, wanted = {
            'text': (value is string, 'text'),
            'boolean': (value is boolean, 'true or false'),
            'list': (is_list, 'a list, as in [a, b]'),
            'mapping': (value is mapping, 'a mapping, as in {a: 1}'),
            'file': (value is string or (value is mapping and 'path' in value), 'a path'),
            'date': (not is_list and are_dates, 'a date, as in 2024-01-31'),
            'dates': (is_list and are_dates, 'a list of dates, as in [2024-01-31]'),
            'counts': (is_list and modules.re.fullmatch('([1-9]\\d*,)+', items | join(',') ~ ','),
                'a list of whole numbers, as in [7, 30]'),
        }[rule] %}
    {% endif %}
    {{ return(none if fits else wanted) }}
{% endmacro %}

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
