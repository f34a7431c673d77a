-- One row per avatar and day played.
{{ config(materialized='by_day') }}

select
    {{ churnmart.day_totals('wow') }},
    count(level) as level_count,
    {{ churnmart.exact_sum('level') }} as level_sum,
    {{ churnmart.exact_sum('level * level') }} as level_square_sum,
    min(level) as level_min,
    max(level) as level_max,
    -- Guild -1 means none.
    {{ churnmart.count_events('guild >= 0') }} as guild_count
from {{ ref('wow_events') }}
group by customer_id, activity_date
