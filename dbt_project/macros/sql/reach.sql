{# A list of all in a parse tree by which one row of the result may depend on more than one row of one table. #}
{% macro reach(tree) -%}
    list_concat(
        [class for class in {{ tree }} ->> '$..class' if class in ('WINDOW', 'SUBQUERY')],
        [source for source in {{ tree }} ->> '$..from_table.type' if source not in ('BASE_TABLE', 'SUBQUERY')],
        ['GROUP' for grouping_set in {{ tree }} ->> '$..group_sets[*]'],
        ['GROUP' for handling in {{ tree }} ->> '$..aggregate_handling' if handling = 'FORCE_AGGREGATES'],
        {{ tree }} ->> '$..modifiers[*].type',
        {{ tree }} ->> '$..setop_type',
        {{ tree }} ->> '$..union_all',
        {{ tree }} ->> '$..sample.method',
        {{ tree }} ->> '$..error_message'
    )
{%- endmacro %}
