-- One row per study, customer and month whose last day found them otherwise than the month before.
with changes as (
    select study, customer_id, started_on as changed_on, 1 as active_change, amount as amount_change
    from {{ ref('study_periods') }}
    union all
    select study, customer_id, ended_on as changed_on, -1 as active_change, -amount as amount_change
    from {{ ref('study_periods') }}
    where ended_on is not null
),

monthly as (
    select
        study,
        customer_id,
        date_trunc('month', changed_on)::date as period,
        sum(active_change) as active_change,
        sum(amount_change) as amount_change
    from changes
    group by all
),

running as (
    select
        *,
        sum(amount_change) over so_far as amount_after,
        count_if(active_change = 1) over so_far as arrivals
    from monthly
    where active_change != 0 or amount_change != 0
    window so_far as (partition by study, customer_id order by period)
)

select
    study,
    customer_id,
    period,
    case
        when active_change = 1 then if(arrivals = 1, 'new', 'reactivation')
        when active_change = -1 then 'churn'
        else if(amount_change > 0, 'expansion', 'contraction')
    end as movement,
    (amount_after - coalesce(amount_change, 0))::double as mrr_before,
    amount_after::double as mrr_after
from running
