-- One row per study and model that its features are made from, parents first, as it was built.
with models as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.lineage_rows(study) }})
    {% endcall %}
),

-- With each field's SQL put back to its key, what remains is what the analyst wrote. A dated study's other
-- models are long, and nothing asks what they hold. sqlfluff cannot parse a lambda of two parameters.
parsed as materialized (
    select
        *,
        list_reduce(  -- noqa: PRS
            range(1, len(fields) + 1)::varchar[],
            lambda text, place: replace(text, fields[place::integer].value, fields[place::integer].key),
            sql
        ) as own_sql,
        if(source is not null or not is_dated, {{ churnmart.parse_tree("coalesce(own_sql, '')") }}, null) as tree
    from models
),

items as (
    select study, place, unnest(tree -> '$..select_list[*]') as item
    from parsed
    where source is not null
),

mentions as (
    select study, place, item ->> 'alias' as name, {{ churnmart.columns_read('item') }} as keys, unnest(keys) as key
    from items
),

-- A field's name is that of the select item that reads it, and the fewest other columns.
best_names as (
    select study, place, key, arg_min(name, (len(keys), name)) as name
    from mentions
    group by all
),

names as (
    select study, place, map(list(key), list(name)) as names
    from best_names
    group by study, place
)

select
    parsed.* exclude (tree) replace (
        list_transform(fields, lambda field: struct_insert(field, name := names.names[field.key])) as fields
    ),
    {{ churnmart.reach('tree') }} as reach,
    list_distinct(tree ->> '$..function_name') as functions,
    list_distinct({{ churnmart.columns_read('tree') }}) as columns_read
from parsed
left join names using (study, place)
order by study, place
