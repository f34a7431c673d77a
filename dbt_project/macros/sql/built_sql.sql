{# SQL for the text of a model as it was built: from this command's files, or as an earlier one logged it. #}
{% macro built_sql(node) -%}
    {%- set path = [adapter.config.project_target_path, 'compiled', node.package_name, node.original_file_path] | join('/') -%}
    (
        select if(runs_now, (select content from read_text({{ churnmart.literal(path | replace('[', '[[]')) }})), sql)
        from {{ churnmart.steps_table() }}
        where node = {{ churnmart.literal(node.unique_id) }} and (runs_now or status is distinct from 'running')
    )
{%- endmacro %}
