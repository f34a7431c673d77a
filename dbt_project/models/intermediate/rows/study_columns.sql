-- One row per study and column of its inputs. Stops the build where a file no longer reads.
with listed as (
    {% call(study) churnmart.each_study() %}
        {{ churnmart.handed_on(study, 'columns', {
            'input': 'varchar', 'feature': 'varchar', 'source_name': 'varchar', 'note': 'varchar',
            'is_read': 'boolean', 'missing': 'bigint', 'distinct_values': 'bigint', 'input_rows': 'bigint',
            'unreadable_share': 'double',
            'issues': 'struct(issue varchar, row_count bigint, example varchar)[]'
        }) }}
    {% endcall %}
),

merged as (
    select
        study,
        input,
        if(input = 'customers', feature, input || '.' || feature) as feature,
        max(source_name) as source_name,
        max(note) as note,
        max(is_read) as is_read,
        max(input_rows) as input_rows,
        max(missing) as missing,
        max(distinct_values) as distinct_values,
        max(unreadable_share) as unreadable_share,
        list_sort(list_filter(flatten(list(issues)), lambda found: found.row_count > 0)) as issues
    from listed
    group by all
),

faults as (
    select
        error(printf(
            'Study %s: %.1f%% of the values of the column ''%s'' in %s cannot be read or are new labels, '
            || 'such as ''%s''. '
            || 'Mend the file or the column''s line in the staging model, or raise max_unreadable_share.',
            study, 100 * unreadable_share, source_name, data_origin,
            list_filter(issues, lambda found: found.issue similar to '(unreadable|new label).*')[1].example
        )) as fault
    from merged
    inner join {{ ref('study_settings') }} using (study)
    where unreadable_share > {{ churnmart.setting('max_unreadable_share', 'double') }}
)

select * exclude (unreadable_share)
from merged
where (select max(fault) from faults) is null
