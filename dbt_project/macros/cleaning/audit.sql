{# The body of <study>_columns: one row per column of an input, with its issues.
       {{ churnmart.audit('customers', ref('stg_telco__raw_customers'), ref('stg_telco__customers')) }}
   A dropped row counts once, under the first field that dropped it. #}
{% macro audit(input, raw, fields) %}
{%- if target.type == 'spark' %}{{ config(enabled=false) }}{% endif %}
{%- set types = churnmart.column_types(fields) %}
select * from (
    with counts as (
        select unnest([
            {%- for name, type in types.items() if churnmart.is_field(type) %}
            {{ churnmart.field_counts(name, type, input) }},
            {%- endfor %}
        ], max_depth := 2)
        from (select *, {{ churnmart.dropped_by(types) }} as _dropped_by from {{ fields }})
    ),

    unread as (
        select unnest({{ churnmart.literals(churnmart.column_types(raw)) }}) as header
    )

    select
        '{{ input }}' as input,
        coalesce(counts.feature, unread.header) as feature,
        -- The reader tells two columns of one name apart by a suffix.
        regexp_replace(coalesce(unread.header, counts.header), ' \(duplicate \d+\)$', '') as source_name,
        case when counts.feature is null then 'new in the file: add it to {{ fields.identifier }}' else note end as note,
        blank + unreadable as missing,
        distinct_values,
        -- One bad cell is a typo, however small the file.
        if(unreadable + new_labels > 1, (unreadable + new_labels) / (row_count - blank), 0) as unreadable_share,
        [
            {{ churnmart.issue("'blank' || case if_blank when 'zero' then ', read as zero' when 'drop' then ', row dropped' else '' end",
                "case when kind != 'ignored' and if_blank != 'open' then blank end") }},
            {{ churnmart.issue("'unreadable' || case when if_blank in ('drop', 'open') then ', row dropped' else '' end",
                'unreadable', 'example') }},
            {{ churnmart.issue("'new label, read as not churned'", 'new_labels', 'new_label') }},
            {{ churnmart.issue("'new column, not used'", 'case when counts.feature is null then (select count(*) from ' ~ raw ~ ') end') }}
        ] as issues
    from counts
    full join unread on lower(counts.header) = lower(unread.header)
)
{% endmacro %}

{% macro issue(name, row_count, example='null') -%}
    struct_pack(issue := {{ name }}, row_count := cast({{ row_count }} as bigint), example := cast({{ example }} as varchar))
{%- endmacro %}

{% macro field_counts(name, type, input) -%}
    {%- set field = churnmart.identifier(name) -%}
    {%- set is_ignored = churnmart.is_ignored(type) -%}
    {%- set counted = 'coalesce(_dropped_by = ' ~ churnmart.literal(name) ~ ', true)' -%}
    {%- set is_blank = churnmart.is_blank_field(field) -%}
    {%- set is_empty = 'true' if is_ignored else '(' ~ field ~ ".value is null or " ~ field ~ ".if_blank = 'zero')" -%}
    {%- set is_unreadable = 'false' if is_ignored else field ~ '.value is null and ' ~ counted ~ ' and not ' ~ is_blank -%}
    {%- set is_new = field ~ '.is_new' if 'is_new BOOLEAN' in type else 'false' -%}
    struct_pack(
        feature := {{ churnmart.literal(name) }},
        header := first({{ field }}.header),
        kind := first({{ field }}.kind),
        if_blank := first({{ field }}.if_blank),
        note := first({{ field }}.note),
        row_count := count(*),
        distinct_values := {{ 'count(distinct ' ~ churnmart.parse_category(field ~ '.cell') ~ ')'
            if is_ignored and input == 'customers' else 'cast(null as bigint)' }},
        blank := count(case when {{ is_empty }} and {{ counted }} and {{ is_blank }} then 1 end),
        unreadable := count(case when {{ is_unreadable }} then 1 end),
        example := min(case when {{ is_unreadable }} then {{ field }}.cell end),
        new_labels := count(case when {{ is_new }} then 1 end),
        new_label := min(case when {{ is_new }} then {{ field }}.cell end)
    )
{%- endmacro %}
