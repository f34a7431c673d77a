{# A table with an `activity_date`, whose rows depend only on the events of that day and the one
   before. Where files were added and nothing else changed, only their days are worked out again.
   The table's comment records what it was built from, and changes in the same transaction. #}
{% materialization by_day, adapter='duckdb' %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {{ run_hooks(pre_hooks) }}

    {% set origin = churnmart.origin_of(model, sql) %}
    {% set added = none if should_full_refresh() else churnmart.parts_added(origin, table) %}
    {% if existing and not existing.is_table %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% call statement('main') %}
        {% if added is none %}
        create or replace table {{ table }} as ({{ sql }}
        );
        {% elif added %}
        {% do log('Adding the days of ' ~ added | length ~ ' new file(s) to ' ~ table.identifier, info=true) %}
        set variable churnmart_parts = {{ churnmart.literals(added) }};
        set variable churnmart_changed = (
            select list(distinct activity_date + step) from ({{ sql }}
            ) cross join (values (0), (1)) as steps (step)
        );
        reset variable churnmart_parts;
        set variable churnmart_days = (
            select coalesce(list(distinct day - step), [])
            from unnest(getvariable('churnmart_changed')) as days (day) cross join (values (0), (1)) as steps (step)
        );
        delete from {{ table }} where list_contains(getvariable('churnmart_changed'), activity_date);
        insert into {{ table }}
        select * from ({{ sql }}
        ) where list_contains(getvariable('churnmart_changed'), activity_date);
        reset variable churnmart_days;
        {% endif %}
        comment on table {{ table }} is {{ churnmart.literal(tojson(origin)) }};
    {% endcall %}

    {{ run_hooks(post_hooks) }}
    {{ adapter.commit() }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}

{% materialization by_day, adapter='spark' %}
    {{ return(materialization_table_spark()) }}
{% endmaterialization %}

{# True, except while by_day narrows the views below it to some `parts` or `days`. #}
{% macro is_chosen(what, value) -%}
    {%- if target.type == 'duckdb' -%}
        (getvariable('churnmart_{{ what }}') is null or list_contains(getvariable('churnmart_{{ what }}'), {{ value }}))
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}

{# The parts that a model reads, and a digest of its SQL and of the views between. There is no digest
   where its days may depend on more than those parts' events of the same days. #}
{% macro origin_of(node, sql) %}
    {% set nodes, texts = [], [sql] %}
    {% do churnmart.collect_ancestors(node, nodes) %}
    {% for ancestor in nodes[:-1] %}
        {% do texts.append(churnmart.from_catalog('view', 'sql', ancestor.database, ancestor.schema, ancestor.get('alias'))) %}
    {% endfor %}
    {% set text, part = texts | join('\n'), '[0-9a-f]{32}\\.parquet' %}
    {#- What a function of the user's own does is not in the text. #}
    {% set own_functions = run_query('select function_name from duckdb_functions() where not internal and contains('
        ~ churnmart.literal(text | lower) ~ ', lower(function_name))') %}
    {% set is_local = none not in texts and not own_functions and churnmart.keeps_to_its_day(text) %}
    {{ return({
        'digest': local_md5(modules.re.sub("'([^']|'')*/" ~ part ~ "',? ?", '', text)) if is_local else none,
        'parts': modules.re.findall(part, text),
    }) }}
{% endmacro %}

{# Whether SQL has nothing that looks at other rows, but for what `events` and `day_totals` write. #}
{% macro keeps_to_its_day(sql) %}
    {% set code = modules.re.sub("'([^']|'')*'|\"([^\"]|\"\")*\"|--.*", "''", sql) | lower
        | replace('not starts_session then gap_microseconds', '') %}
    {% set found = modules.re.findall('\\b(over|group|gap_\\w+|join|union|except|intersect|limit|sample|having|read_\\w+'
        ~ '|select\\s+distinct|now|today|random|current_(?:date|time\\w*))\\b|(?<!from )\\(\\s*select\\b', code.split() | join(' ')) %}
    {{ return(found | sort == ['gap_microseconds'] * 3 + ['gap_seconds', 'group', 'over', 'read_parquet']) }}
{% endmacro %}

{% macro from_catalog(kind, column, database, schema, name) %}
    {% set found = run_query('select ' ~ column ~ ' from duckdb_' ~ kind ~ 's() where [database_name, schema_name, '
        ~ kind ~ '_name] = ' ~ churnmart.literals([database, schema, name])) %}
    {{ return(found[0][0] if found else none) }}
{% endmacro %}

{# The parts that the table lacks; none where adding them would not bring it up to date. #}
{% macro parts_added(origin, table) %}
    {% set comment = churnmart.from_catalog('table', 'comment', table.database, table.schema, table.identifier) %}
    {% set before = fromjson(comment or '', {}) %}
    {% if not origin.digest or before.get('digest') != origin.digest or before.parts | reject('in', origin.parts) | list %}
        {{ return(none) }}
    {% endif %}
    {{ return(origin.parts | reject('in', before.parts) | list) }}
{% endmacro %}
