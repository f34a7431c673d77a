{# Each labelled row beside the customer's days before its cutoff, and no others. `days_ago` is 1
   for the day before; outages do not count, there or in `days_since_visit`.
   Group it by customer_id, as_of and churned to make features. #}
{% macro activity_history(study, source='events') %}
    {%- set log = churnmart.settings(study).sources[source] %}
    {%- set labels, days, calendar = churnmart.logged_labels(study, log), ref(log.rows), ref(log.calendar) %}
    select
        {{ churnmart.all_but(['_customer_id']) }},
        {{ churnmart.days_between('clock_date', 'as_of') }} - outage_days as days_ago
    from (select customer_id, as_of, churned from {{ labels }}) as labels
    inner join ({{ churnmart.outage_days(labels, calendar, log.is_outcome) }}) as outages using (as_of)
    {#- A customer without any event in another log has a row too, so that their counts are zero. #}
    {{ 'inner' if log.is_outcome else 'left' }} join (
        select
            {{ churnmart.all_but(['customer_id']) }},
            customer_id as _customer_id,
            case when event_count > 0 then {{ churnmart.day_number('clock_date') }}
                - lag({{ churnmart.day_number('clock_date') }}) over (partition by customer_id, event_count > 0 order by activity_date)
            end as days_since_visit
        from ({{ churnmart.clocked_days(days, calendar) }}) as clocked
        where customer_id in (select customer_id from {{ labels }})
    ) as days on customer_id = _customer_id and activity_date < as_of
{% endmacro %}
