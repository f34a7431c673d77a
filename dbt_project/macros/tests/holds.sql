{# Fails on each row for which one of the conditions is false. Null passes, as in a SQL check. #}
{% test holds(model, conditions) %}
    select * from {{ model }} where not ({{ conditions | join(') or not (') }})
{% endtest %}
