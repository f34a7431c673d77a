{# A table with an `activity_date`, whose rows depend only on the events of that day and the one
   before. Where files were added and nothing else changed, only their days are worked out again.
   The table's comment records what it was built from, and changes in the same transaction. #}
{% materialization by_day, adapter='duckdb' %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {{ run_hooks(pre_hooks) }}

    {% set origin = churnmart.origin_of(model, sql) %}
    {% set added = none if should_full_refresh() else churnmart.parts_added(origin, model) %}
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
