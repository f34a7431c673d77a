-- One row per row of the file, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore.
{{ config(materialized='view') }}

select
    {{ churnmart.id('account_id') }} as customer_id,
    {{ churnmart.date('start_date', blank='drop') }} as started_on,
    {{ churnmart.date('end_date', blank='open') }} as ended_on,
    {{ churnmart.number('monthly_amount') }} as amount,
    {{ churnmart.category('plan') }} as plan,
    {{ churnmart.number('seats') }} as seats
from {{ ref('stg_plans__raw_subscriptions') }} as raw
