{# The parts that a model reads, and a digest of its SQL and of the views between. There is a digest only
   where their parse trees prove that a day depends on nothing but those parts' events of the same days:
   they hold one scan, the window of `events` and the model's own grouping by activity_date, and no more. #}
{% macro origin_of(node, sql) %}
    {% set views = (churnmart.lineage(node, {}).values() | selectattr('relation_name') | list)[:-1] %}
    {% if views | map(attribute='config.materialized') | reject('eq', 'view') | list %}
        {{ return({'digest': none, 'parts': []}) }}
    {% endif %}
    {% set query %}
        with texts as (
            select [{% for view in views %}{{ churnmart.built_sql(view) }}, {% endfor %}{{ churnmart.literal(sql) }}] as texts
        ),

        trees as (
            select
                texts,
                to_json([{{ churnmart.parse_tree("coalesce(text, '')") }} for text in texts]) as tree,
                tree -> '$[#-1].statements[0].node' as own,
                {{ churnmart.columns_read('tree') }} as columns_read,
                tree ->> '$..function.arguments[0].expression.child.arguments[*].expression.literal.text' as files
            from texts
        ),

        unsteady as (
            select list(function_name) as functions
            from duckdb_functions()
            where
                not internal or stability = 'VOLATILE' and function_name != 'error' or stability != 'CONSISTENT' and parameters = []
                or function_name in ('age', 'ago', 'current_setting')
        )

        select
            list_sort({{ churnmart.reach('tree') }}) = ['GROUP', 'TABLE_FUNCTION', 'WINDOW']
            and list_contains({{ churnmart.reach('own') }}, 'GROUP')
            and list_contains(own ->> '$.select_list[*].column_names[#-1]', 'activity_date')
            and len([name for name in tree ->> '$..alias' if lower(name) = 'activity_date']) = 1
            and len([name for name in columns_read if name like 'gap\_%' escape '\']) = 3
            and len(list_concat(tree ->> '$..replace_list', tree ->> '$..rename_list', tree ->> '$..columns')) = 0
            and len(files) > 0
            and not list_has_any(columns_read, ['current_date', 'current_time', 'current_timestamp', 'localtime', 'localtimestamp'])
            and not list_has_any(tree ->> '$..function_name', functions)
            and len([name for name in tree ->> '$..function_name' if name = 'getvariable']) = 4
            and list_has_all(
                list_concat({{ churnmart.literals(views | map(attribute='alias')) }}, tree ->> '$..cte_map.map[*].key'),
                tree ->> '$..table_name'
            ) as is_proven,
            md5(replace(
                array_to_string(texts, ';'), array_to_string([chr(39) || replace(file, chr(39), repeat(chr(39), 2)) || chr(39) for file in files], ', '), ''
            ) || current_setting('TimeZone')) as digest,
            to_json([parse_filename(file) for file in files]) as parts
        from trees cross join unsteady
    {% endset %}
    {% set is_proven, digest, parts = run_query(query)[0] %}
    {{ return({'digest': digest if is_proven else none, 'parts': fromjson(parts)}) }}
{% endmacro %}
