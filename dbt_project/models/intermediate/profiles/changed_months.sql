-- One row per month whose churn differs from that of the six before, and combination of segments: its customers and
-- leavers then and now. A month must differ by more than chance, by more than those months did among themselves, and
-- by 15%, which a short February does not.
with flows as (
    select study, period, traits, customer_change::double as change, churned::double as churned
    from {{ ref('trait_movements') }}
),

months as (
    select
        study,
        period,
        status,
        coalesce(sum(churned), 0) as leavers,
        sum(sum(change)) over (partition by study order by period) - coalesce(sum(change), 0) as customers
    from {{ ref('study_months') }}
    left join flows using (study, period)
    group by study, period, status
),

complete as (select * from months where status = 'complete' and customers > 0),

compared as (
    select
        study,
        today.period,
        list(recent.period) as recent_months,
        any_value(today.leavers) as leavers_now,
        any_value(today.customers) as customers_now,
        sum(recent.leavers) as leavers_then,
        sum(recent.customers) as customers_then,
        leavers_then / customers_then as rate,
        count(*) - 1 as freedom,
        (sum(pow(recent.leavers, 2) / recent.customers order by recent.period) - leavers_then * rate)
        / nullif(rate * (1 - rate), 0) as scatter,
        if(scatter > freedom + 2 * sqrt(2 * freedom), scatter / freedom, 1) as dispersion
    from complete as today
    inner join complete as recent using (study)
    where date_diff('month', recent.period, today.period) between 1 and 6
    group by study, today.period
    having count(*) >= 3
),

changed as (
    select study, period, recent_months
    from compared
    where
        {{ churnmart.deviance('leavers_now', 'customers_now', 'leavers_then', 'customers_then') }} > 10.8 * dispersion
        and abs(leavers_now / customers_now - rate) >= 0.15 * rate
),

described as (
    select study, traits, list(feature_label || ' is ' || segment order by feature) as segments
    from {{ ref('trait_segments') }}
    semi join changed using (study)
    group by study, traits
)

select
    study,
    changed.period,
    segments,
    coalesce(sum(change) filter (flows.period < changed.period), 0) as customers,
    coalesce(sum(churned) filter (flows.period = changed.period), 0) as churned,
    sum(change * len(list_filter(recent_months, lambda recent: recent > flows.period))) as recent_customers,
    coalesce(sum(churned) filter (list_contains(recent_months, flows.period)), 0) as recent_churned,
    len(recent_months) as months
from changed
inner join flows using (study)
inner join described using (study, traits)
where flows.period <= changed.period
group by study, changed.period, segments, months
having customers + recent_customers > 0
