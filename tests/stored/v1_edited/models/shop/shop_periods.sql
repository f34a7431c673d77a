-- One row per customer and period in which they were active.
{{ churnmart.activity_periods('shop', ref('shop_days'), ref('shop_calendar')) }}
