{% macro with_defaults(given, rules) %}
    {% set resolved = {} %}
    {% for name, (default, _) in rules.items() %}
        {% do resolved.update({name: default if given.get(name) is none else given[name]}) %}
    {% endfor %}
    {{ return(resolved) }}
{% endmacro %}
