-- One row per cutoff and account that was paying there.
{{ churnmart.subscription_labels('saas') }}
