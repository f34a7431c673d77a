-- One row per trial and per paid subscription of a billing export, with its amount for a month.
{{ churnmart.as_view() }}

with typed as (
    select
        {{ churnmart.id('Customer ID') }} as customer_id,
        {{ churnmart.date('Start Date', blank='drop') }} as started_on,
        {{ churnmart.date('Trial End') }} as trial_ended_on,
        {{ churnmart.date('Current Period End') }} as renews_on,
        {{ churnmart.date('Canceled At') }} as noticed_on,
        {{ churnmart.date('Ended At', blank='open') }} as ended_on,
        {{ churnmart.status('Status') }} as status,
        {{ churnmart.category('Cancellation Reason') }} as reason,
        {{ churnmart.category('Plan') }} as plan,
        {{ churnmart.interval('Interval') }} as billing_months,
        {{ churnmart.number('Amount') }} as seat_cents,
        {{ churnmart.number('Quantity') }} as seats,
        {{ churnmart.category('Currency') }} as currency,
        {{ churnmart.ignore('id', reason='an identifier') }} as id
    from {{ churnmart.readable(ref('stg_saas__raw_subscriptions'), once=true) }} as raw
),

-- One who has cancelled pays until the end of the period.
settled as (
    select
        * replace (coalesce(ended_on, if(noticed_on is null, null, renews_on)) as ended_on),
        seat_cents / 100 * seats / billing_months * case
            when currency = 'usd' then 1
            else {{ churnmart.stop('Give this currency a rate in the staging model: ', 'currency') }}
        end as monthly_amount
    from typed
)

-- A trial is a free row of its own. Only one who stayed past it has a paid one.
select
    customer_id,
    if(is_trial, started_on, greatest(started_on, trial_ended_on)) as started_on,
    if(is_trial, trial_ended_on, ended_on) as ended_on,
    if(is_trial, 0, monthly_amount) as amount,
    plan,
    seats,
    billing_months,
    renews_on,
    noticed_on,
    {{ churnmart.means_failed_payment('reason') }} is true as is_payment_failure,
    greatest(started_on, noticed_on) as seen_on
from settled
cross join (select unnest([true, false]) as is_trial) as parts
where if(is_trial, trial_ended_on is not null, status != 'trial' and (ended_on <= trial_ended_on) is not true)
