-- One row per customer, as the customer table describes them today.
select * from {{ churnmart.cleaned(ref('stg_firm__customers')) }}
