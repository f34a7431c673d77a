{# The select list that rolls events up to customer-days. Every total adds up across days: a session
   counts on its first day, and its minutes on the day they passed. #}
{% macro day_totals() -%}
    customer_id,
    activity_date,
    {{ churnmart.count_events('true') }} as event_count,
    {{ churnmart.count_events('starts_session') }} as session_count,
    {{ churnmart.exact_sum('case when is_activity and not starts_session then gap_seconds else 0 end') }} as session_seconds,
    {{ churnmart.exact_sum('case when starts_session then coalesce(gap_seconds, 0) else 0 end') }} as away_seconds,
    {{ churnmart.count_events('event_hour < 6') }} as night_count,
    {{ churnmart.count_events('event_hour between 6 and 11') }} as morning_count,
    {{ churnmart.count_events('event_hour >= 18') }} as evening_count,
    {{ churnmart.count_events('event_weekday >= 6') }} as weekend_count
{%- endmacro %}

{% macro count_events(condition) -%}
    count(case when is_activity and {{ condition }} then 1 end)
{%- endmacro %}

{# A customer's events of one type: {{ churnmart.count_type('action', 'login') }} #}
{% macro count_type(column, value) -%}
    {{ churnmart.count_events(column ~ ' = ' ~ churnmart.literal(value)) }}
{%- endmacro %}

{# new_<column>: how many values a customer first met on each day. Summed over their history, it is
   their count of distinct values, which would not add up across days. #}
{% macro first_seen(events, column) -%}
    (
        select customer_id, activity_date, count(*) as new_{{ column }}
        from (
            select customer_id, min(activity_date) as activity_date
            from {{ events }}
            where is_activity and {{ column }} is not null
            group by customer_id, {{ column }}
        ) as firsts
        group by customer_id, activity_date
    )
{%- endmacro %}
