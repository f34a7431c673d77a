-- One row per subscription.
{{ churnmart.subscriptions('saas', churnmart.cleaned(ref('stg_saas__subscriptions'))) }}
