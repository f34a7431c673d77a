-- One row per customer.
select
    *,
    cast(null as date) as as_of,
    monthly_charges as customer_value
from {{ churnmart.cleaned(ref('stg_telco__customers')) }}
