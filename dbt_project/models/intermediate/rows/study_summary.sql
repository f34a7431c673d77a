-- One row per study: its size and overall churn rate.
with totals as (
    select
        study,
        count(churned) as labelled_rows,
        count(*) filter (churned) as churned_rows,
        max(as_of) filter (is_latest) as as_of,
        count(as_of) > 0 as is_dated
    from {{ ref('study_rows') }}
    group by study
),

samples as (
    {% call(study) churnmart.each_study() %}
        select
            {% if churnmart.settings(study).kind == 'events' %}
                (select min(sampled_share) from {{ churnmart.study_ref(study, study ~ '_labels') }})
            {% else %}
                null
            {% endif %} as share
    {% endcall %}
),

-- A customer who was at risk at no cutoff is a customer all the same.
everybody as (
    select study, count(*) as customers
    from (
        select study, customer_id from {{ ref('study_customers') }}
        union all
        select distinct study, customer_id
        from {{ ref('study_rows') }}
        anti join {{ ref('study_customers') }} using (study, customer_id)
    ) as ids
    group by study
)

select
    study,
    churn_definition,
    data_origin,
    coalesce(everybody.customers, 0) as customers,
    coalesce(totals.labelled_rows, 0) as labelled_rows,
    coalesce(totals.churned_rows, 0) as churned_rows,
    totals.churned_rows / nullif(totals.labelled_rows, 0) as churn_rate,
    totals.as_of,
    if(
        totals.is_dated,
        {{ churnmart.setting('horizon_days', 'integer') }},
        {{ churnmart.setting('label_period_days', 'integer') }}
    ) as label_period_days,
    {{ churnmart.setting('gap_days', 'integer') }} as gap_days,
    coalesce('within ' || (gap_days + label_period_days) || ' days', 'unknown') as churn_period,
    coalesce(samples.share, 1)::double as sampled_share
from {{ ref('study_settings') }}
inner join samples using (study)
left join totals using (study)
left join everybody using (study)
