{# For each customer and cutoff of `pairs`: their habits until then, their money in each forecast period, and the days
   until their next event. #}
{% macro activity_outlook(study, pairs) %}
{%- set s = churnmart.settings(study) %}
{%- set calendar, horizon = churnmart.study_ref(study, s.outcome.calendar), s.horizon_days %}
with totals as (
    select * from {{ churnmart.study_ref(study, s.outcome.rows) }}
    -- A log may have no money.
    union all by name
    select cast(null as decimal(38, 6)) as net_amount_sum where false
),

days as ({{ churnmart.clocked_days('totals', calendar) }}),

outages as ({{ churnmart.outage_days(pairs, calendar) }}),

history as (
    select *, as_of - clock_date - outage_days as days_ago
    from {{ pairs }}
    inner join outages using (as_of)
    inner join days using (customer_id)
    where activity_date < as_of
),

habits as (
    select
        customer_id,
        as_of,
        {{ churnmart.total('event_count', s.active_days) }} < {{ s.min_events }} as is_lapsed,
        min(days_ago) filter (event_count > 0) as recency_days,
        max(days_ago) filter (event_count > 0) as tenure_days,
        count(*) filter (event_count > 0) as visits,
        cast(sum(net_amount_sum) as double) as amount,
        {{ churnmart.total('net_amount_sum', horizon) }} as amount_recent,
        {{ churnmart.decayed('sign(event_count)', horizon / 8) }} as visits_short,
        {{ churnmart.decayed('sign(event_count)', horizon) }} as visits_recent,
        {%- for name, days in [('short', horizon / 3), ('recent', horizon), ('long', horizon * 3)] %}
        {{ churnmart.per_decayed_day(churnmart.decayed('net_amount_sum', days), days, horizon) }} as rate_{{ name }},
        {%- endfor %}
    from history
    group by customer_id, as_of
),

future as (
    select
        customer_id,
        as_of,
        min(activity_date - as_of) filter (event_count > 0) as changes_after,
        {%- for days in churnmart.forecast_days(study) %}
        sum(net_amount_sum) filter (activity_date < as_of + {{ days }}) as revenue_{{ days }},
        {%- endfor %}
    from {{ pairs }}
    inner join days using (customer_id)
    where watched_days > 0 and activity_date >= as_of
    group by customer_id, as_of
)

select * from habits left join future using (customer_id, as_of)
{% endmacro %}
