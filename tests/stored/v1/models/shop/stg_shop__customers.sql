-- One row per row of the file, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore.
{{ config(materialized='view') }}

select
    {{ churnmart.id('customer_id') }} as customer_id,
    {{ churnmart.label('churn', churned=['yes'], stayed=['no']) }} as churned,
    {{ churnmart.category('plan') }} as plan,
    {{ churnmart.number('calls') }} as calls,
    {{ churnmart.number('spend') }} as spend,
    {{ churnmart.number('age') }} as age,
    {{ churnmart.date('signup') }} as signup
from {{ ref('stg_shop__raw_customers') }} as raw
