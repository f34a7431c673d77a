-- One row per customer.
select
    *,
    cast(null as date) as as_of
from {{ churnmart.cleaned(ref('stg_telecom__customers')) }}
