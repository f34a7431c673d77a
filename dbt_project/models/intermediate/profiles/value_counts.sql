-- One row per study, feature and value. The studies' columns become rows here, already counted,
-- so that every statistic after this is static SQL.
with last_labelled as (
    select study, max(as_of) filter (churned is not null) as last_cutoff, max(as_of) as today
    from {{ ref('study_rows') }}
    group by study
),

-- The step from an earlier cutoff to the last labelled one shows what time alone will bring from there to today.
steps as (
    select
        study,
        last_cutoff,
        max(as_of) filter (last_cutoff - as_of >= greatest(1, today - last_cutoff)) as earlier_cutoff
    from {{ ref('study_rows') }}
    inner join last_labelled using (study)
    group by study, last_cutoff
),

flags as (
    select
        study_rows.study,
        study_rows.customer_id,
        study_rows.as_of,
        study_rows.churned,
        study_rows.is_latest,
        splits.is_training,
        arms.is_control,
        study_rows.churned is not null and coalesce(study_rows.as_of = steps.last_cutoff, true) as is_last,
        study_rows.as_of = steps.earlier_cutoff as is_earlier,
        case
            when study_rows.as_of is null then 1
            else count(study_rows.churned) over (partition by study_rows.study, study_rows.customer_id)
        end as customer_rows
    from {{ ref('study_rows') }} as study_rows
    inner join steps on study_rows.study = steps.study
    left join (select study, customer_id, is_control from {{ ref('campaign_outcomes') }} where not is_drawn) as arms
        on study_rows.study = arms.study and study_rows.customer_id = arms.customer_id
    left join {{ ref('splits') }} as splits
        on
            study_rows.study = splits.study
            and study_rows.customer_id = splits.customer_id
            and study_rows.as_of is not distinct from splits.as_of
    -- Where past cutoffs have a sample of the customers, the same ones stand for today's.
    semi join {{ ref('study_summary') }} as summary
        on study_rows.study = summary.study and {{ churnmart.is_sampled('sampled_share', 'study_rows.customer_id') }}
),

counted as (
    {% call(study) churnmart.each_study() %}
        select
            feature,
            category,
            number,
            count(*) as all_rows,
            count(churned) as labelled_rows,
            count(*) filter (churned) as churned_rows,
            count(*) filter (is_training) as training_rows,
            count(*) filter (is_training and churned) as training_churned,
            count(*) filter (is_latest) as latest_rows,
            count(*) filter (is_latest and churned is null) as open_rows,
            count(*) filter (is_last) as last_rows,
            count(*) filter (is_earlier) as earlier_rows,
            count(churned) filter (is_control) as control_rows,
            count(churned) filter (not is_control) as treated_rows,
            cast(sum(customer_rows) filter (churned is not null) as bigint) as customer_rows
        from (
            {{ churnmart.feature_values(
                study, 'flags',
                ['churned', 'is_training', 'is_latest', 'is_last', 'is_earlier', 'is_control', 'customer_rows']
            ) }}
        )
        group by all
    {% endcall %}
),

kinds as (
    {% call(study) churnmart.each_study() %}
        select
            unnest({{ churnmart.literals(churnmart.feature_kinds(study).keys()) }}) as feature,
            unnest({{ churnmart.literals(churnmart.feature_kinds(study).values()) }}) as kind
    {% endcall %}
)

select *
from kinds
inner join counted using (study, feature)
