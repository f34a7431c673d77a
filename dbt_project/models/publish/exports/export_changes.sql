-- One row per study and change since the last publication that a broken export would explain. The build
-- stops at any that the var accept_changes does not cover. docs/your-data.md lists the limits.
with fields as (
    select study, data_origin = 'simulated' as is_simulated, unnest(fields, max_depth := 2)
    from {{ ref('export_facts') }}
),

old_fields as (
    select study, data_origin = 'simulated' as is_simulated, unnest(fields, max_depth := 2)
    from {{ ref('stored_facts') }}
),

field_changes as (
    select
        study,
        fields.input_rows - fields.filled as blanks,
        previous.input_rows - previous.filled as old_blanks,
        case
            when fields.input_rows < 0.5 * previous.input_rows and previous.input_rows >= 20
                then printf('rows of the %s fell from %,d to %,d', input, previous.input_rows, fields.input_rows)
            when
                fields.filled < 0.5 * previous.filled * least(1, fields.input_rows / previous.input_rows)
                and previous.filled >= 20
                -- A log keeps its old rows, so a column that goes blank shows only in the new ones.
                or input not in ('customers', 'subscriptions') and old_blanks < 0.1 * previous.input_rows
                and blanks - old_blanks > greatest(20, 0.5 * (fields.input_rows - previous.input_rows), old_blanks / 5)
                then printf(
                    'the column ''%s'' is blank in %,d of %,d rows, and was in %,d of %,d',
                    fields.source_name, blanks, fields.input_rows, old_blanks, previous.input_rows
                )
            when fields.distinct_values = 1 and previous.distinct_values > 2
                then printf(
                    'the column ''%s'' had %,d different values, and now has one',
                    fields.source_name, previous.distinct_values
                )
        end as change
    from fields
    inner join old_fields as previous using (study, is_simulated, input, feature)
),

renames as (
    select
        added.study,
        concat(
            'it is new, and the study ', gone.study, ' is gone. If that was its name, set renamed_from: ',
            gone.study, ', which keeps its history and its model'
        ) as change
    from (select * from {{ ref('export_facts') }} anti join {{ ref('stored_facts') }} using (study)) as added
    inner join (select * from {{ ref('stored_facts') }} anti join {{ ref('export_facts') }} using (study)) as gone
        on added.data_origin = gone.data_origin or added.customers / gone.customers between 0.8 and 1.25
    where added.data_origin != 'simulated'
),

changes as (
    select study, change, is_accepted
    from (
        select study, change from {{ ref('study_changes') }}
        union
        select study, change from field_changes
        union
        select study, change from renames
    ) as found
    inner join {{ ref('export_facts') }} using (study)
    where change is not null
),

refusal as (
    select
        error(
            'Nothing was published, and the last results stay. Since they were built:'
            || string_agg(chr(10) || printf('- %s: %s.', study, rtrim(change, '.')), '' order by study, change)
            || chr(10) || 'If that is right, accept it once: dbt build --vars ''accept_changes: ['
            || string_agg(distinct study, ', ' order by study) || ']'''
        ) as fault
    from changes
    where not is_accepted
)

select study, change
from changes
where (select refusal.fault from refusal) is null
