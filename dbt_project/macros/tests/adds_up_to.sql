{# Fails where the sum of a column, within each group, is not the study's total in another model. #}
{% test adds_up_to(model, column, within, to, total) %}
    select *
    from (select {{ within | join(', ') }}, sum({{ column }}) as found from {{ model }} group by all)
    left join {{ to }} as totals using (study)
    where found is distinct from totals.{{ total }}
{% endtest %}
