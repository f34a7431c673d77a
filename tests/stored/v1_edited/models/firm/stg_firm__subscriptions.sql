-- One row per row of the file, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore.
{{ config(materialized='view') }}

select
    {{ churnmart.id('customer_id') }} as customer_id,
    {{ churnmart.date('start', blank='drop') }} as started_on,
    {{ churnmart.date('end', blank='open') }} as ended_on,
    {{ churnmart.number('mrr') }} as amount,
    {{ churnmart.category('plan') }} as plan
from {{ ref('stg_firm__raw_subscriptions') }} as raw
