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
   where its days might depend on more: on a table, or on a window, join or subquery of the user's own. #}
{% macro origin_of(node, sql) %}
    {% set nodes = [] %}
    {% do churnmart.collect_ancestors(node, nodes) %}
    {% set texts, reaches_further = [sql], [] %}
    {% for ancestor in nodes %}
        {% set code = modules.re.sub('--.*', '', ancestor.get('raw_code') or '') | lower %}
        {% if ancestor.unique_id != node.unique_id %}
            {% set views = run_query('select sql from duckdb_views() where (database_name, schema_name, view_name) = '
                ~ "('" ~ [ancestor.database, ancestor.schema, ancestor.get('alias')] | map('replace', "'", "''") | join("', '") ~ "')") %}
            {% do texts.extend(views.columns[0].values()) if views and code else reaches_further.append(ancestor) %}
        {% endif %}
        {% if modules.re.search('\\b(over|join|union|except|intersect|limit|sample|gap_\\w+|now|today|current_\\w+)\\b', code)
            or modules.re.findall('\\bfrom\\b', code) | length > 1 %}
            {% do reaches_further.append(ancestor) %}
        {% endif %}
    {% endfor %}
    {% set text, part = texts | join, '[0-9a-f]{32}\\.parquet' %}
    {{ return({
        'digest': none if reaches_further else local_md5(modules.re.sub("'([^']|'')*/" ~ part ~ "',? ?", '', text)),
        'parts': modules.re.findall(part, text),
    }) }}
{% endmacro %}

{# The parts that the table lacks; none where adding them would not bring it up to date. #}
{% macro parts_added(origin, table) %}
    {% set comments = run_query('select comment from duckdb_tables() where (database_name, schema_name, table_name) = ('
        ~ churnmart.literal(table.database) ~ ', ' ~ churnmart.literal(table.schema) ~ ', ' ~ churnmart.literal(table.identifier) ~ ')') %}
    {% set before = fromjson(comments[0][0] or '', {}) if comments else {} %}
    {% if not origin.digest or before.get('digest') != origin.digest or before.parts | reject('in', origin.parts) | list %}
        {{ return(none) }}
    {% endif %}
    {{ return(origin.parts | reject('in', before.parts) | list) }}
{% endmacro %}
