-- One row per account and stretch in which it pays one amount.
{{ churnmart.subscription_periods('saas') }}
