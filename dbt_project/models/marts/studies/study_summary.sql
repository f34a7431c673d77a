-- One row per study: its size and overall churn rate.
with totals as (
    select
        study,
        count(distinct customer_id) as customers,
        count(churned) as labelled_rows,
        count(*) filter (churned) as churned_rows,
        max(as_of) filter (is_latest) as as_of,
        count(as_of) > 0 as is_dated
    from {{ ref('study_rows') }}
    group by study
)

select
    study,
    churn_definition,
    data_origin,
    coalesce(totals.customers, 0) as customers,
    coalesce(totals.labelled_rows, 0) as labelled_rows,
    coalesce(totals.churned_rows, 0) as churned_rows,
    totals.churned_rows / nullif(totals.labelled_rows, 0) as churn_rate,
    totals.as_of,
    if(
        totals.is_dated,
        {{ churnmart.setting('horizon_days', 'integer') }},
        {{ churnmart.setting('label_period_days', 'integer') }}
    ) as label_period_days
from {{ ref('study_settings') }}
left join totals using (study)
