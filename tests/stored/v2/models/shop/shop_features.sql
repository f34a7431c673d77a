-- One row per customer. A column that you add here is a feature like any other.
select
    *,
    spend as customer_value,
    cast(null as date) as as_of
from {{ churnmart.cleaned(ref('stg_shop__customers')) }}
