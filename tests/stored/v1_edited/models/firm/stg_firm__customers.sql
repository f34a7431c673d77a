-- One row per row of the file, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore.
{{ config(materialized='view') }}

select
    {{ churnmart.id('customer_id') }} as customer_id,
    {{ churnmart.category('country') }} as country,
    {{ churnmart.ignore('name', reason='a name or contact detail') }} as name
from {{ ref('stg_firm__raw_customers') }} as raw
