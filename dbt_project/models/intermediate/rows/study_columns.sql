-- One row per study and column of its sources, with its issues. Stops the build where a source no longer reads.
with audited as (
    {% call(study, source) churnmart.each_source() %}
        select * from ({{ churnmart.audit(study, source) }})
    {% endcall %}
),

names as (
    select study, source as input, field.key, field.name
    from (select study, source, unnest(fields) as field from {{ ref('study_models') }})
),

fields as (
    select
        audited.* exclude (study, input, header),
        audited.study,
        audited.input,
        coalesce(names.name, audited.header, 'customer_id') as name,
        -- The reader tells two columns of one name apart by a suffix.
        regexp_replace(audited.header, ' \(duplicate \d+\)$', '') as source_name,
        audited.kind is null and not list_contains(models.columns_read, lower(audited.header)) as is_new,
        audited.if_blank in ('drop', 'open') as is_required,
        coalesce(audited.blank, 0) as blanks,
        coalesce(audited.unreadable + audited.new_labels, 0) as faults
    from audited
    left join names using (study, input, key)
    left join {{ ref('study_models') }} as models on audited.study = models.study and audited.input = models.source
    where audited.kind is not null or is_new
),

described as (
    select
        study,
        input,
        role,
        name,
        source_name,
        if(is_new, concat('new in the file: add it to stg_', study, '__', input), note) as note,
        kind != 'ignored' as is_read,
        input_rows,
        if(is_read, blanks + coalesce(unreadable, 0), empty_rows) as missing,
        distinct_values,
        -- One bad cell is a typo, however small the file.
        if(faults > 1, faults / (input_rows - blanks), 0) as unreadable_share,
        is_required and not drops_rows and name not in ('customer_id', 'occurred_at', 'started_on')
        and unreadable + if(if_blank = 'drop', blanks, 0) > 0 as keeps_faulty_rows,
        kind = 'status' and unreadable > 0 as has_unknown_word,
        [
            struct_pack(
                issue := concat('blank', map(['zero', 'drop'], [', read as zero', ', row dropped'])[if_blank]),
                row_count := if(if_blank = 'open', 0, blanks),
                example := cast(null as varchar)
            ),
            ('unreadable' || if(is_required, ', row dropped', ''), unreadable, example),
            ('new label, read as not churned', new_labels, new_label),
            ('new column, not used', if(is_new, input_rows, 0), null),
            ('repeats another row, counted once', if(kind = 'id', repeats, 0), null)
        ] as issues
    from fields
),

listed as (
    select * from described
    union all by name
    {% call(study, source) churnmart.each_source() %}
        select * from ({{ churnmart.source_issues(study, source) }})
    {% endcall %}
),

merged as (
    select
        study,
        input,
        role,
        name,
        if(role = 'customers', name, input || '.' || name) as feature,
        max(columns(* exclude (study, input, role, name, issues))),
        list_sort(list_filter(flatten(list(issues)), lambda found: found.row_count > 0)) as issues
    from listed
    group by study, input, role, name
),

refusals as (
    select
        list_filter(issues, lambda found: found.issue similar to '(unreadable|new label).*')[1].example as example,
        error(case
            when has_unknown_word
                then printf(
                    'Study %s: the column ''%s'' decides who pays, and nothing says what ''%s'' means in it. '
                    || 'Give it a meaning in stg_%s__%s, as docs/exports.md shows.',
                    study, source_name, example, study, input
                )
            when keeps_faulty_rows
                then printf(
                    'Study %s: the line of the column ''%s'' drops rows, which needs churnmart.readable() around '
                    || 'the ref that stg_%s__%s selects from.', study, source_name, study, input
                )
            else printf(
                'Study %s: %.1f%% of the values of the column ''%s'' in %s cannot be read or are new labels, such as '
                || '''%s''. Mend the file or the column''s line in the staging model, or raise max_unreadable_share.',
                study, 100 * unreadable_share, source_name, data_origin, example
            )
        end) as fault
    from merged
    inner join {{ ref('study_settings') }} using (study)
    where
        keeps_faulty_rows or has_unknown_word
        or unreadable_share > {{ churnmart.setting('max_unreadable_share', 'double') }}
)

select * exclude (unreadable_share, keeps_faulty_rows, has_unknown_word)
from merged
where (select max(fault) from refusals) is null
