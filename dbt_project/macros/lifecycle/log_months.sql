{# One row per customer and month of the log that gives the label: whether they were seen, and their net money. The rows
   without a customer are one more. Spark hands none of those on, so its money would not add up. #}
{% macro log_months(study) %}
    {%- set s = churnmart.settings(study) %}
    select cast(null as varchar) as customer_id, cast(null as date) as period, false as was_seen, cast(null as decimal(38, 6)) as revenue
    where false
    {%- if s.outcome.role == 'events' %}
    {%- set days, staging = churnmart.study_ref(study, s.outcome.rows), churnmart.study_ref(study, s.outcome.staging) if not s.spark_results %}
    {%- set has_money = not s.spark_results and 'net_amount_sum' in churnmart.column_types(days) and 'net_amount' in churnmart.column_types(staging) %}
    union all
    select customer_id, cast(date_trunc('month', activity_date) as date), bool_or(was_seen), sum(amount)
    from (
        select customer_id, activity_date, event_count > 0 as was_seen, {{ 'net_amount_sum' if has_money else 'null::decimal' }} as amount
        from {{ days }}
        {%- if has_money %}
        union all
        select null, cast(occurred_at as date), false, {{ churnmart.exact_sum('net_amount') }}
        from {{ staging }} where customer_id is null group by 2
        {%- endif %}
    )
    where activity_date < date '{{ s.as_of or 'infinity' }}'
    group by all
    {%- endif %}
{% endmacro %}
