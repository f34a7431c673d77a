-- One row per customer and day, with only what the peers work out too.
{{ config(materialized='by_day') }}

select
    customer_id,
    activity_date,
    count(*) as row_count,
    count(*) as event_count,
    max(occurred_at) as last_event_at,
    count({{ var('number') }}) as number_count,
    {{ churnmart.exact_sum(var('number')) }} as number_sum,
    max({{ var('number') }}) as number_max
from {{ ref('log_events') }}
group by customer_id, activity_date
