-- One row per customer and day with events. The features add these totals up, so a total
-- that you add must not look at later days.
{{ config(materialized='by_day') }}

select
    {{ churnmart.day_totals('visits') }}
from {{ ref('visits_events') }}
group by customer_id, activity_date
