-- One row per row of the file, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore.
{{ config(materialized='view') }}

select
    {{ churnmart.id('customer') }} as customer_id,
    {{ churnmart.timestamp('at', blank='drop') }} as occurred_at,
    {{ churnmart.number('price') }} as price,
    {{ churnmart.number('units') }} as units,
    {{ churnmart.category('action') }} as action
from {{ ref('stg_shop__raw_events') }} as raw
