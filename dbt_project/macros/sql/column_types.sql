{# {name: type} of a relation's columns; empty until the relation has been built. #}
{% macro column_types(relation) %}
    {% set types = {} %}
    {% if execute and (relation is string or load_relation(relation)) %}
        {% for row in run_query('describe select * from %s' % relation) %}
            {% do types.update({row[0]: row[1]}) %}
        {% endfor %}
    {% endif %}
    {{ return(types) }}
{% endmacro %}
