-- One row per study, customer and month in which anything happened to them. A log's guests are a customer without an id.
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
    select study, customer_id, date_trunc('month', started_on)::date as period, true as came_and_went
    from {{ ref('study_spells') }}
    where ended_on <= last_day(started_on)
)

select study, customer_id, period, max(columns(* exclude (study, customer_id, period)))
from (
    select * exclude (mrr_before, mrr_after), cast(mrr_after as decimal(38, 6)) as mrr from {{ ref('study_movements') }}
    union all by name
    select * from logged
    union all by name
    select * from causes
    union all by name
    select * from passing
)
group by study, customer_id, period
