-- One row per stretch of days that the data covers.
{{ churnmart.activity_calendar('shop', ref('shop_days')) }}
