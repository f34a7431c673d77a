{# One row per column that a source's staging model reads or ignores, with its faults counted, and one per
   other column of the source. A dropped row counts once, under the first field that dropped it. #}
{% macro audit(study, source) %}
    {%- set node = churnmart.node_of(ref(source.staging)) if source and not churnmart.settings(study).spark_results else none %}
    {%- set raw = churnmart.raw_relation(node) %}
    {%- set fields = churnmart.fields_of(node) if raw else [] %}
    {%- set read = fields | rejectattr('kind', 'eq', 'ignored') | selectattr('header') | list %}
    {%- set ignored = fields | rejectattr('header', 'in', read | map(attribute='header') | list) | list %}
    {%- set numbered = zip(range(1, read | length + 1), read) | list %}
    {%- set dropping = numbered | selectattr('1.blank', 'in', ['drop', 'open']) | list %}
    {#- DuckDB takes ten seconds to plan a thousand columns at once. #}
    with suspects as (
        {%- for some in numbered | batch(40) | list or [[]] %}
        {{ churnmart.faulty_cells(raw, some, dropping) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    counted as (
        select
            place,
            count(*) filter (fault = 'blank') as blank,
            count(*) filter (fault = 'unreadable') as unreadable,
            count(*) filter (fault = 'new') as new_labels,
            min(cell) filter (fault = 'unreadable') as example,
            min(cell) filter (fault = 'new') as new_label
        from suspects
        where coalesce(dropped_by = place, true)
        group by place
    ),

    {#- A log may have as many different event ids as rows. #}
    {%- set profiled = ignored | selectattr('header') | list if raw and source.role == 'customers' else [] %}
    unused as (
        select header, count(*) - count(category) as empty_rows, count(distinct category) as distinct_values
        from (
            select header, {{ churnmart.default__parse_category('cell') }} as category
            from (
                select
                    unnest({{ churnmart.literals(profiled | map(attribute='header')) }}) as header,
                    unnest(cast([{% for field in profiled %}{{ churnmart.cell_text(field.header) }}, {% endfor %}] as varchar[])) as cell
                from {{ raw or '(select null)' }} as raw
                where {{ profiled | length > 0 }}
            )
        )
        group by header
    ),

    described as (
        select
            unnest(range(1, {{ (read + ignored) | length + 1 }})) as place,
            {%- for key in ['key', 'header', 'kind', 'note'] %}
            unnest({{ churnmart.literals((read + ignored) | map(attribute=key)) }}) as {{ key }},
            {%- endfor %}
            unnest({{ churnmart.literals((read + ignored) | map(attribute='blank')) }}) as if_blank
    ),

    sizes as (
        select
            count(*) as input_rows,
            {% if node and node.config.meta.get('churnmart_readable') == 'once' %}count(*) - count(distinct {{ churnmart.row_content(raw) }}){% else %}0{% endif %} as repeats,
            {{ node is not none and 'churnmart_readable' in node.config.meta }} as drops_rows
        from {{ raw or '(select null)' }} as raw
    )

    select coalesce(headers.header, described.header) as header, * exclude (header, place)
    from described
    left join counted using (place)
    left join unused using (header)
    full join (select unnest({{ churnmart.literals(churnmart.column_types(raw) if raw else []) }}) as header) as headers
        on lower(described.header) = lower(headers.header)
    cross join sizes
{% endmacro %}
