-- One row per row of the source, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore. Each line gives a plain value.
{{ config(materialized='view') }}

with typed as (
    select
        {{ churnmart.id('customer') }} as customer_id,
        {{ churnmart.timestamp('at', blank='drop') }} as occurred_at,
        {{ churnmart.number('price') }} as price,
        {{ churnmart.category('action') }} as action,
        {{ churnmart.number('units') }} as units
    from {{ churnmart.readable(ref('stg_visits__raw_events')) }} as raw
)

select *, price as net_amount
from typed
