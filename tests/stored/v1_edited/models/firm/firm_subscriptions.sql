-- One row per subscription.
with cleaned as (
    select *
    from {{ churnmart.cleaned(ref('stg_firm__subscriptions')) }}
)

{{ churnmart.subscriptions('firm', 'cleaned') }}
