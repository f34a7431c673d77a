-- One row per dated study and customer who was ever active.
select
    study,
    customer_id,
    min(started_on) as first_seen_on,
    date_trunc('month', min(started_on) filter (coalesce(ended_on > last_day(started_on), true)))::date as first_period,
    if(count(ended_on) = count(*), max(ended_on), null) as lapsed_on
from {{ ref('study_periods') }}
group by study, customer_id
