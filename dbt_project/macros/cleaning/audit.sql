{# The body of <study>_columns: one row per column of an input, with its issues.
       {{ churnmart.audit('customers', ref('stg_telco__raw_customers'), ref('stg_telco__customers')) }}
   A dropped row counts once, under the first field that dropped it. #}
{% macro audit(input, raw, fields) %}
{%- if target.type == 'spark' %}{{ config(enabled=false) }}{% endif %}
{%- set types = churnmart.column_types(fields) %}
{%- set read, ignored = {}, [] %}
{%- for name, type in types.items() if churnmart.is_field(type) %}
    {%- do ignored.append(name) if churnmart.is_ignored(type) else read.update({name: type}) %}
{%- endfor %}
select * from (
    with described as (
        select unnest([
            {%- for name in read | list + ignored %}
            {%- set field = churnmart.identifier(name) %}
            {'feature': {{ churnmart.literal(name) }}, 'header': {{ field }}.header, 'if_blank': {{ field }}.if_blank, 'note': {{ field }}.note},
            {%- endfor %}
        ], max_depth := 2)
        from (select * from {{ fields }} limit 1)
    ),

    -- Most rows are sound. Only the cells without a value of their own become rows.
    suspects as (
        select _dropped_by, unnest(list_filter([
            {%- for name, type in read.items() %}
            case when {{ churnmart.is_suspect(name, type) }} then {
                'feature': {{ churnmart.literal(name) }}, 'cell': {{ churnmart.identifier(name) }}.cell,
                'missing': {{ churnmart.identifier(name) }}.missing,
                'is_new': {{ churnmart.identifier(name) ~ '.is_new is true' if 'is_new BOOLEAN' in type else 'false' }}
            } end,
            {%- endfor %}
        ], lambda suspect: suspect is not null), max_depth := 2)
        from (select *, {{ churnmart.dropped_by(types) }} as _dropped_by from {{ fields }})
        where false {% for name, type in read.items() %} or {{ churnmart.is_suspect(name, type) }}{% endfor %}
    ),

    counted as (
        select
            feature,
            count(*) filter (is_blank) as blank,
            count(*) filter (not is_blank and not is_new) as unreadable,
            min(cell) filter (not is_blank and not is_new) as example,
            count(*) filter (not is_blank and is_new) as new_labels,
            min(cell) filter (not is_blank and is_new) as new_label
        from (select *, {{ churnmart.is_blank('cell', 'missing') }} as is_blank from suspects)
        where coalesce(_dropped_by = feature, true)
        group by feature
    ),

    unused as (
        select feature, count(*) - count(category) as empty_rows, count(distinct category) as distinct_values
        from (
            select feature, {{ churnmart.parse_category('cell') }} as category
            from (
                select
                    unnest({{ churnmart.literals(ignored) }}) as feature,
                    unnest(cast([{% for name in ignored %}{{ churnmart.identifier(name) }}.cell, {% endfor %}] as varchar[])) as cell
                from {{ fields }}
                {#- A log may have as many different event ids as rows. #}
                where {{ input == 'customers' and ignored | length > 0 }}
            )
        )
        group by feature
    ),

    unread as (
        select unnest({{ churnmart.literals(churnmart.column_types(raw)) }}) as header
    )

    select
        '{{ input }}' as input,
        coalesce(feature, unread.header) as feature,
        -- The reader tells two columns of one name apart by a suffix.
        regexp_replace(coalesce(unread.header, described.header), ' \(duplicate \d+\)$', '') as source_name,
        case when described.feature is null then 'new in the file: add it to {{ fields.identifier }}' else note end as note,
        list_contains({{ churnmart.literals(read) }}, described.feature) as is_read,
        if(is_read, coalesce(blank + unreadable, 0), empty_rows) as missing,
        distinct_values,
        row_count as input_rows,
        -- One bad cell is a typo, however small the file.
        if(unreadable + new_labels > 1, (unreadable + new_labels) / (row_count - blank), 0) as unreadable_share,
        [
            {{ churnmart.issue("'blank' || case if_blank when 'zero' then ', read as zero' when 'drop' then ', row dropped' else '' end",
                "case when if_blank != 'open' then blank end") }},
            {{ churnmart.issue("'unreadable' || case when if_blank in ('drop', 'open') then ', row dropped' else '' end",
                'unreadable', 'example') }},
            {{ churnmart.issue("'new label, read as not churned'", 'new_labels', 'new_label') }},
            {{ churnmart.issue("'new column, not used'", 'case when described.feature is null then row_count end') }}
        ] as issues
    from described
    left join counted using (feature)
    left join unused using (feature)
    full join unread on lower(described.header) = lower(unread.header)
    cross join (select count(*) as row_count from {{ raw }})
)
{% endmacro %}

{% macro issue(name, row_count, example='null') -%}
    struct_pack(issue := {{ name }}, row_count := cast({{ row_count }} as bigint), example := cast({{ example }} as varchar))
{%- endmacro %}

{# Whether a field's cell is blank, unreadable or a new label. #}
{% macro is_suspect(name, type) -%}
    {%- set field = churnmart.identifier(name) -%}
    ({{ field }}.value is null
    {%- if 'is_new BOOLEAN' in type %} or {{ field }}.is_new{% endif %}
    {%- if 'is_zero BOOLEAN' in type %} or {{ field }}.value = 0 and {{ churnmart.is_blank_field(field) }}{% endif %})
{%- endmacro %}
