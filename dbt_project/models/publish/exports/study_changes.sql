-- One row per study and change in its customers, dates or model that a broken export would explain.
{{ config(materialized='view') }}

with pairs as (
    select
        study,
        today,
        previous,
        -- Other settings give other counts from the same file.
        today.definition_id = coalesce(previous.definition_id, today.definition_id)
        and coalesce(today.saved_as_of >= previous.as_of, true) as is_comparable
    from {{ ref('export_facts') }} as today
    inner join {{ ref('stored_facts') }} as previous using (study)
    where (today.data_origin = 'simulated') = (previous.data_origin = 'simulated')
),

-- An export may drop those whom the last one showed as churned.
dropped as (
    select study, count(*) as churners
    from (select * from {{ ref('stored_scores') }} qualify scored_at = max(scored_at) over (partition by study))
    anti join {{ ref('customer_scores') }} using (study, customer_id)
    where churned
    group by study
),

worst_days as (
    select study, ended_on, count(*) as ended
    from {{ ref('study_spells') }}
    inner join pairs using (study)
    semi join (select study from {{ ref('study_calendars') }} where not return_undoes_churn) using (study)
    where started_on < previous.as_of and ended_on >= previous.as_of - 31
    group by study, ended_on
    qualify row_number() over (partition by study order by ended desc, ended_on asc) = 1
),

failures as (
    select study, min(message) as message from {{ ref('model_checks') }} where status = 'fail' group by study
)

select
    study,
    unnest([
        if(
            is_comparable and today.customers + coalesce(dropped.churners, 0)
            < least(0.8 * previous.customers, previous.customers - 5),
            printf('customers fell from %,d to %,d', previous.customers, today.customers), null
        ),
        if(
            is_comparable and (
                today.labelled_rows < 0.5 * previous.labelled_rows
                or today.churned_rows = 0 and previous.churned_rows >= 10
            ),
            printf(
                'rows with a churn label went from %,d to %,d, and churners from %,d to %,d',
                previous.labelled_rows, today.labelled_rows, previous.churned_rows, today.churned_rows
            ), null
        ),
        if(
            today.as_of < previous.as_of - 7 and coalesce(today.saved_as_of, previous.saved_as_of) is null,
            concat('the data''s end went back from ', previous.as_of, ' to ', today.as_of), null
        ),
        if(
            today.cliff.day > coalesce(previous.cliff.day + 14, '-infinity'),
            printf(
                '%.0f%% of the customers who were due back vanish from the log around %s',
                100 * today.cliff.share, today.cliff.day::varchar
            ), null
        ),
        if(
            is_comparable and worst_days.ended > 0
            and previous.active_customers - today.active_customers > greatest(10, 0.25 * previous.active_customers)
            and (
                worst_days.ended > 0.5 * previous.active_customers
                or today.active_customers < 0.5 * previous.active_customers and today.as_of - previous.as_of <= 62
            ),
            printf(
                'paying customers fell from %,d to %,d, and %,d ended on %s',
                previous.active_customers, today.active_customers, worst_days.ended, worst_days.ended_on::varchar
            ), null
        ),
        if(
            today.saved_as_of is not null and today.days_past_end > today.accepted_days_past_end + 3,
            printf(
                'about %.0f days of new data lie past as_of (%s) and would not be used: move or remove that setting',
                today.days_past_end - today.accepted_days_past_end, today.saved_as_of::varchar
            ), null
        ),
        if(
            today.model = 'none' and previous.model in ('usable', 'unjudged')
            or today.model = 'useless' and previous.model = 'usable',
            'it loses its usable model. ' || failures.message, null
        )
    ]) as change
from pairs
left join dropped using (study)
left join worst_days using (study)
left join failures using (study)
