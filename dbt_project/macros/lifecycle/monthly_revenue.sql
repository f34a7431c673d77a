{# The net money by month of the log that gives the label, with that of the rows that have no customer. Spark hands no days on. #}
{% macro monthly_revenue(study) %}
    {%- set s = churnmart.settings(study) %}
    select cast(null as date) as period, cast(null as decimal(38, 6)) as revenue, revenue as guest_revenue where false
    {%- if s.outcome.role == 'events' and not s.spark_results %}
    {%- set days, staging = ref(s.outcome.rows), ref(s.outcome.staging) %}
    {%- if 'net_amount_sum' in churnmart.column_types(days) and 'net_amount' in churnmart.column_types(staging) %}
    union all
    select cast(date_trunc('month', activity_date) as date), sum(amount), sum(amount) filter (is_guest)
    from (
        select activity_date, net_amount_sum as amount, false as is_guest from {{ days }}
        union all
        select cast(occurred_at as date), {{ churnmart.exact_sum('net_amount') }}, true
        from {{ staging }} where customer_id is null group by all
    )
    where activity_date < date '{{ s.as_of or 'infinity' }}'
    group by all
    {%- endif %}
    {%- endif %}
{% endmacro %}
