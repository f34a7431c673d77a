{# The table churnmart_steps.<target> has a row for each of the project's nodes, with how it last ran.
   `published` reads it, so models and tests may run in any number of commands. #}
{% macro log_start() %}
    {%- if churnmart.logs_steps() %}
    {%- set table, settings, nodes = churnmart.steps_table(), var('churn_studies') | string, [] %}
    {%- for node in graph.nodes.values() if node.resource_type != 'operation' %}
        {%- do nodes.append({
            'node': node.unique_id,
            'parents': node.depends_on.get('nodes', []),
            'kind': 'ephemeral' if node.config.materialized == 'ephemeral' else node.resource_type,
            'version': local_md5(node.checksum.checksum ~ settings),
            'is_selected': node.unique_id in selected_resources,
        }) %}
    {%- endfor %}
    create schema if not exists churnmart_steps;
    create table if not exists {{ table }} (node varchar, version varchar, status varchar, turn bigint, sql varchar);
    create or replace table {{ table }} as
    with nodes as (
        select unnest(from_json({{ churnmart.literal(tojson(nodes)) }},
            '[{"node": "varchar", "parents": ["varchar"], "kind": "varchar", "version": "varchar", "is_selected": "boolean"}]'
        ), max_depth := 2)
    )
    select
        nodes.* exclude (is_selected),
        {#- `dbt retry` selects nothing, and runs what the last command left undone. #}
        {{ 'is_selected' if selected_resources else "previous.turn = last_turn and previous.status in ('error', 'fail', 'skipped')" }}
            as runs_now,
        case when runs_now then 'running' when nodes.version = previous.version then previous.status end as status,
        if(runs_now, last_turn + 1, previous.turn) as turn,
        previous.sql
    from nodes
    left join (select node, version, status, turn, sql from {{ table }}) as previous using (node)
    cross join (select coalesce(max(turn), 0) as last_turn from {{ table }})
    {%- endif %}
{% endmacro %}
