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
            'value': (not is_list and value is not mapping, 'one value'),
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
