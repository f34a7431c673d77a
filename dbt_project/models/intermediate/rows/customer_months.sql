-- One row per study, customer, month and what happened to them in it: a movement, a log's rows, or coming and going.
-- A log's guests are a customer without an id.
with logged as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.log_months(study) }})
    {% endcall %}
),

causes as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.ending_causes(study) }})
    {% endcall %}
),

-- Those who arrive and leave between two month ends are in no movement.
passing as (
    select distinct study, customer_id, date_trunc('month', started_on)::date as period, true as came_and_went
    from {{ ref('study_spells') }}
    where ended_on <= last_day(started_on)
)

select * exclude (mrr_before, mrr_after), cast(mrr_after as decimal(38, 6)) as mrr
from {{ ref('study_movements') }}
left join causes using (study, customer_id, period)
union all by name
select * from logged
union all by name
select * from passing
