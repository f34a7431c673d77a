-- One row per study, feature and value. The studies' columns become rows here, already counted,
-- so that every statistic after this is static SQL.
with flags as (
    select
        study_rows.study,
        study_rows.customer_id,
        study_rows.as_of,
        study_rows.churned,
        study_rows.is_latest,
        splits.is_training,
        case
            when study_rows.as_of is null then 1
            else count(study_rows.churned) over (partition by study_rows.study, study_rows.customer_id)
        end as customer_rows
    from {{ ref('study_rows') }} as study_rows
    left join {{ ref('splits') }} as splits
        on
            study_rows.study = splits.study
            and study_rows.customer_id = splits.customer_id
            and study_rows.as_of is not distinct from splits.as_of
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
            cast(sum(customer_rows) filter (churned is not null) as bigint) as customer_rows
        from (
            {{ churnmart.feature_values(study, 'flags', ['churned', 'is_training', 'is_latest', 'customer_rows']) }}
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
