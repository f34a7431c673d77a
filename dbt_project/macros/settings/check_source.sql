{% macro check_source(source, outcome, place) %}
    {% if not modules.re.fullmatch('[a-z][a-z0-9_]*', source.name | string) %}
        {% do churnmart.refuse(place, 'needs a name of small letters, digits and underscores') %}
    {% elif not source.is_outcome and (source.role == 'subscriptions' or not outcome.is_dated) %}
        {% do churnmart.refuse(place, 'can only join a study whose label comes from a log or from these subscriptions: see kind') %}
    {% endif %}
    {% if modules.re.search('(?i)://[^/@]*:[^#]*@|[?&;](\\w*password|pwd|\\w*token)=', source.file | string) %}
        {% do churnmart.refuse(place, 'has a password in its URL, which would reach the logs. Put it in CHURNMART_DATABASE_PASSWORD.') %}
    {% endif %}
    {% for name, measure in source.measures.items() if not (
        measure | list | sort == ['column', 'value'] and source.role == 'events' if measure is mapping else measure in source.measure_kinds
    ) %}
        {% do churnmart.refuse('%s.measures.%s' % (place, name), 'must be one of %s or, in a log, {column: ..., value: ...}' % source.measure_kinds) %}
    {% endfor %}
{% endmacro %}
