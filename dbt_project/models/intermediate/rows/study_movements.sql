-- One row per study, customer and month whose last day found them otherwise than the month before.
with lasting as (
    select
        study,
        customer_id,
        amount::double as amount,
        date_trunc('month', started_on)::date as from_month,
        date_trunc('month', ended_on)::date as until_month
    from {{ ref('study_periods') }}
    where coalesce(ended_on > last_day(started_on), true)
),

neighbours as (
    select
        *,
        lag(until_month) over own as earlier_until,
        if(earlier_until = from_month, lag(amount) over own, null) as amount_before,
        lead(from_month) over own as later_from
    from lasting
    window own as (partition by study, customer_id order by from_month)
),

-- A period makes a movement where it begins, and another where it ends.
ends as (
    select
        study,
        customer_id,
        unnest([from_month, until_month]) as period,
        unnest([
            case
                when earlier_until is null then 'new'
                when earlier_until < from_month then 'reactivation'
                when coalesce(amount, 0) > coalesce(amount_before, 0) then 'expansion'
                when coalesce(amount, 0) < coalesce(amount_before, 0) then 'contraction'
            end,
            if(until_month < coalesce(later_from, 'infinity'), 'churn', null)
        ]) as movement,
        unnest([amount_before, amount]) as amount_from,
        unnest([amount, null]) as amount_to
    from neighbours
)

select
    study,
    customer_id,
    period,
    movement,
    coalesce(amount_from, 0 * abs(amount_to)) as mrr_before,
    coalesce(amount_to, 0 * abs(amount_from)) as mrr_after
from ends
where movement is not null
