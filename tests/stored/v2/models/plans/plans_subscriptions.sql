-- One row per subscription.
{{ churnmart.subscriptions('plans', churnmart.cleaned(ref('stg_plans__subscriptions'))) }}
