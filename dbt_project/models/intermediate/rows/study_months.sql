-- One row per dated study and month. A month is complete once the data covers all of it, and
-- warming up while it is too early to tell a new customer from a quiet one.
with months as (
    select
        study,
        any_value(data_start) as first_day,
        any_value(warm_up_until) as warm_up_until,
        unnest(generate_series(date_trunc('month', first_day), any_value(data_end) - 1, interval 1 month))::date
            as period
    from {{ ref('study_calendars') }}
    group by study
),

balances as (
    select
        months.study,
        months.period,
        count(periods.customer_id) as month_end_customers,
        coalesce(sum(periods.amount), 0)::double as month_end_mrr
    from months
    left join {{ ref('study_periods') }} as periods
        on months.study = periods.study and {{ churnmart.holds_at_month_end('periods', 'months.period') }}
    group by months.study, months.period
)

select
    months.study,
    months.period,
    months.period < months.warm_up_until as is_warm_up,
    case
        when stretches.study is null then 'partial'
        when is_warm_up then 'warm_up'
        else 'complete'
    end as status,
    balances.month_end_customers,
    balances.month_end_mrr
from months
inner join balances using (study, period)
left join {{ ref('study_calendars') }} as stretches
    on
        months.study = stretches.study
        and greatest(months.period, months.first_day) >= stretches.covered_from
        and last_day(months.period) < stretches.covered_until
