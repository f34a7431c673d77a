{# The parts that the table lacks; none where adding them would not bring it up to date. #}
{% macro parts_added(origin, node) %}
    {% set before = churnmart.built_from(node) %}
    {% if not origin.digest or before.get('digest') != origin.digest or before.parts | reject('in', origin.parts) | list %}
        {{ return(none) }}
    {% endif %}
    {{ return(origin.parts | reject('in', before.parts) | list) }}
{% endmacro %}
