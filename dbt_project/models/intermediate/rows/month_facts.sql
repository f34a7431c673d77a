-- One row per dated study, customer and thing that a month brought them. `as_at` is the month at whose end they had the
-- traits that it counts under: the month before for what happens to a customer, and the same for arrivals and spending.
-- A log's guests are a customer without an id.
{{ config(materialized='view') }}

with causes as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.ending_causes(study) }})
    {% endcall %}
),

logged as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.log_months(study) }})
    {% endcall %}
),

-- Each month's payers, twelve months on.
payers as (
    select
        earlier.study,
        earlier.customer_id,
        months.period as as_at,
        (months.period + interval 12 month)::date as period,
        earlier.amount as year_ago_mrr
    from {{ ref('study_periods') }} as earlier
    inner join {{ ref('study_months') }} as months
        on earlier.study = months.study and {{ churnmart.holds_at_month_end('earlier', 'months.period') }}
    where earlier.amount > 0
)

select
    study,
    customer_id,
    period,
    (period - interval 1 month)::date as as_at,
    movement,
    cause,
    -1 as customer_change,
    -mrr_before::decimal(38, 6) as mrr_change,
    (mrr_after - mrr_before)::decimal(38, 6) as growth
from {{ ref('study_movements') }}
left join causes using (study, customer_id, period)
where movement not in ('new', 'reactivation')
union all by name
select
    study,
    customer_id,
    period,
    period as as_at,
    if(movement in ('new', 'reactivation'), movement, null) as movement,
    1 as customer_change,
    mrr_after::decimal(38, 6) as mrr_change,
    mrr_after::decimal(38, 6) as growth
from {{ ref('study_movements') }}
where movement != 'churn'
-- Those who arrive and leave between two month ends are in no movement.
union all by name
select distinct
    study,
    customer_id,
    date_trunc('month', started_on)::date as period,
    period as as_at,
    true as came_and_went
from {{ ref('study_spells') }}
where ended_on <= last_day(started_on)
union all by name
select *, period as as_at from logged
union all by name
select payers.*, coalesce(later.amount, 0) as grown_mrr
from payers
left join (select * from {{ ref('study_periods') }} where amount is not null) as later
    on
        payers.study = later.study
        and payers.customer_id = later.customer_id
        and {{ churnmart.holds_at_month_end('later', 'payers.period') }}
