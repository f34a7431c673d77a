-- One row per row of the source, and one line per column. To read a column in another way, change
-- its line to category, number, date, text or ignore. Each line gives a plain value.
{{ config(materialized='view') }}

with typed as (
    select
        {{ churnmart.id('customer_id') }} as customer_id,
        {{ churnmart.label('churn', churned=['yes'], stayed=['no']) }} as churned,
        {{ churnmart.category('plan') }} as plan,
        {{ churnmart.number('calls') }} as calls,
        {{ churnmart.number('spend') }} as spend,
        {{ churnmart.number('age') }} as age,
        {{ churnmart.date('signup') }} as signup
    from {{ churnmart.readable(ref('stg_shop__raw_customers')) }} as raw
)

select *
from typed
