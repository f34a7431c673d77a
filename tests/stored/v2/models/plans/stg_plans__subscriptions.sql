-- One row per row of the source, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore. Each line gives a plain value.
{{ config(materialized='view') }}

with typed as (
    select
        {{ churnmart.id('account_id') }} as customer_id,
        {{ churnmart.date('start_date', blank='drop') }} as started_on,
        {{ churnmart.date('end_date', blank='open') }} as ended_on,
        {{ churnmart.number('monthly_amount') }} as amount,
        {{ churnmart.number('seats') }} as seats,
        {{ churnmart.category('plan') }} as plan
    from {{ churnmart.readable(ref('stg_plans__raw_subscriptions'), once=true) }} as raw
),

-- Who has said that they will leave, and when the others renew.
cancellations as (
    select
        *,
        (ended_on < date '2090-01-01') is true as has_notice
    from typed
)

select *
from cancellations
