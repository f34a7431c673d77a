-- One row per dated study, month, trait and segment. Each trait's segments add up to churn_by_period and mrr_movements.
with moved as (
    select
        study,
        feature,
        feature_label,
        segment,
        period,
        sum(columns(* exclude (study, feature, feature_label, segment, period, features, traits)))
    from {{ ref('trait_movements') }}
    inner join {{ ref('trait_segments') }} using (study, traits)
    group by study, feature, feature_label, segment, period
),

segments as (select distinct study, feature, feature_label, segment from moved),

filled as (
    select
        study,
        feature,
        feature_label,
        segment,
        period,
        coalesce(columns(* exclude (study, feature, feature_label, segment, period)), 0)
    from segments
    inner join (select study, period from {{ ref('study_months') }}) as months using (study)
    left join moved using (study, feature, feature_label, segment, period)
),

-- A figure that the whole study lacks is null in its segments too.
running as (
    select
        filled.*,
        totals.status,
        sum(customer_change) over so_far as closing,
        sum(mrr_change) over so_far as closing_mrr,
        if(totals.status = 'complete', 1, null) as if_complete,
        if(totals.revenue is null, null, 1) as if_revenue,
        if(totals.churned_by_choice is null, null, 1) as if_causes,
        if(money.study is null, null, 1)::double as if_mrr,
        money.net_retention_12m is not null as has_year
    from filled
    inner join {{ ref('churn_by_period') }} as totals using (study, period)
    left join (select study, period, net_retention_12m from {{ ref('mrr_movements') }}) as money
        using (study, period)
    window so_far as (partition by study, feature, segment order by period)
)

select
    study,
    period,
    feature,
    feature_label,
    segment,
    status,
    (closing - customer_change)::bigint as customers_start,
    new::bigint as new,
    reactivated::bigint as reactivated,
    churned::bigint as churned,
    (customer_change - new - reactivated + churned)::bigint as switched,
    closing::bigint as customers_end,
    if_complete * churned::double / nullif(customers_start, 0) as churn_rate,
    came_and_went::bigint as came_and_went,
    (if_causes * failed)::bigint as churned_by_failed_payment,
    (if_causes * (churned - failed))::bigint as churned_by_choice,
    if_revenue * revenue::double as revenue,
    if_revenue * guest_revenue::double as guest_revenue,
    if_mrr * (closing_mrr - mrr_change) as mrr_start,
    if_mrr * new_mrr as new_mrr,
    if_mrr * reactivation as reactivation,
    if_mrr * expansion as expansion,
    if_mrr * contraction as contraction,
    if_mrr * churn as churn,
    if_mrr * (mrr_change - new_mrr - reactivation - expansion - contraction - churn) as switched_mrr,
    if_mrr * closing_mrr as mrr_end,
    if_complete * (1 + (expansion + contraction + churn) / nullif(mrr_start, 0)) as net_retention,
    if_complete * (1 + (contraction + churn) / nullif(mrr_start, 0)) as gross_retention,
    if(has_year, grown_mrr / nullif(year_ago_mrr, 0), null) as net_retention_12m,
    if(has_year, kept_mrr / nullif(year_ago_mrr, 0), null) as gross_retention_12m
from running
order by study, feature, segment, period
