-- One row: the days that the list covers.
{{ churnmart.subscription_calendar('saas') }}
