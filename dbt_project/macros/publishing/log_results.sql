{% macro log_results(results) %}
    {%- if churnmart.logs_steps() and results %}
    update {{ churnmart.steps_table() }} as steps
    set status = if(steps.status = 'published', steps.status, ended.status),
        sql = if(ended.status = 'success', ended.sql, steps.sql)
    from (
        values
        {%- for result in results %}
        ({{ churnmart.literal(result.node.unique_id) }}, '{{ result.status }}',
            cast({{ churnmart.literal(result.node.compiled_code if result.node.resource_type == 'model' else none) }} as varchar)),
        {%- endfor %}
    ) as ended (node, status, sql)
    where steps.node = ended.node
    {%- endif %}
{% endmacro %}
