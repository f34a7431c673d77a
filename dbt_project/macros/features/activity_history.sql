{# Each labelled row beside the customer's days before its cutoff, and no others. `days_ago` is 1
   for the day before; outages do not count, there or in `days_since_visit`.
   Group it by customer_id, as_of and churned to make features. #}
{% macro activity_history(study, source='events') %}
    {%- set log = churnmart.settings(study).sources[source] %}
    {%- set labels, days, calendar = churnmart.logged_labels(study, log), ref(log.rows), ref(log.calendar) %}
    select
        *,
        {{ churnmart.days_between('clock_date', 'as_of') }} - outage_days as days_ago
    from (select customer_id, as_of, churned from {{ labels }}) as labels
    inner join ({{ churnmart.outage_days(labels, calendar, log.is_outcome) }}) as outages using (as_of)
    inner join (
        select
            *,
            case when event_count > 0 then {{ churnmart.day_number('clock_date') }}
                - lag({{ churnmart.day_number('clock_date') }}) over (partition by customer_id, event_count > 0 order by activity_date)
            end as days_since_visit
        from ({{ churnmart.clocked_days(days, calendar) }}) as clocked
        where customer_id in (select customer_id from {{ labels }})
    ) as days using (customer_id)
    where activity_date < as_of
    {%- if not log.is_outcome %}
    -- A customer without any event has a row too, so that their counts are zero.
    union all by name
    select customer_id, as_of, churned from {{ labels }}
    {%- endif %}
{% endmacro %}
