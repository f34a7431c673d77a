-- One row per row of the file, and one line per column.
{{ config(materialized='view') }}

select
    {{ churnmart.id('account_id') }} as customer_id,
    {{ churnmart.date('start_date', blank='drop') }} as started_on,
    {{ churnmart.date('end_date', blank='open') }} as ended_on,
    {{ churnmart.number('monthly_amount') }} as amount,
    {{ churnmart.category('plan') }} as plan,
    {{ churnmart.number('seats') }} as seats
from {{ churnmart.readable(ref('stg_saas__raw_subscriptions'), once=true) }} as raw
