-- One row per subscription.
with cleaned as (
    select *
    from {{ churnmart.cleaned(ref('stg_plans__subscriptions')) }}
)

{{ churnmart.subscriptions('plans', 'cleaned') }}
