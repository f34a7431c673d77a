{# One row per day with events, stray dates aside. `is_thin` marks a mere trickle.
   `days` has a row per customer and activity_date, with row_count and last_event_at.
   docs/method.md gives the rules in words. #}
{% macro regular_days(days, as_of) %}
{%- set day = churnmart.day_number('activity_date') %}
    with daily as (
        select
            activity_date,
            count(*) as customers,
            sum(row_count) as row_count,
            coalesce({{ churnmart.microseconds('max(last_event_at)') }} % 86400000000, 0) as closing_time
        from {{ days }}
        {% if as_of %}where activity_date < date '{{ as_of }}'{% endif %}
        group by activity_date
    ),

    compared as (
        select
            *,
            {{ adapter.dispatch('median', 'churnmart')('customers') }}
                over (order by activity_date rows between 90 preceding and current row) as usual_customers,
            sum(row_count) over () as all_rows
        from daily
    ),

    paced as (
        select
            *,
            {{ churnmart.days_between('activity_date', 'lead(activity_date) over (order by activity_date)') }} - 1 as missing_days,
            sum(customers) over (order by {{ day }} range between 27 preceding and current row) / 28 as daily_rate,
            sum(customers) over (order by activity_date rows between 1 following and 28 following) / 28 as next_rate,
            sum(customers) over (order by activity_date) as so_far,
            sum(customers) over (order by activity_date desc) - customers as remaining,
            count(*) over (order by activity_date desc) - 1 as days_remaining
        from compared
        where customers > 0.05 * usual_customers
    ),

    rhythm as (
        select percentile_disc(0.85) within group (order by missing_days) + 1 as usual_step from paced
    ),

    body as (
        select
            max(case
                when missing_days > 365 and so_far <= greatest(1, 0.1 * remaining) and remaining > 1
                    or missing_days > greatest(60, 3 * usual_step) and so_far <= 2 and next_rate >= 2
                    then activity_date + missing_days + 1
            end) as first_day,
            min(case
                when so_far <= remaining then null
                when missing_days > 365 and days_remaining <= 2 and remaining <= greatest(1, 0.1 * so_far)
                    or ({{ churnmart.is_break() }})
                    and remaining <= least(greatest(2, 0.01 * so_far), days_remaining * greatest(2, 0.25 * usual_customers))
                    then activity_date
            end) as last_day,
            min(activity_date) as first_regular_day,
            max(activity_date) as last_regular_day
        from paced cross join rhythm
    )

    select
        compared.*,
        paced.activity_date is null as is_thin,
        paced.daily_rate,
        rhythm.usual_step
    from compared
    left join paced on compared.activity_date = paced.activity_date
    cross join rhythm
    cross join body
    where compared.activity_date >= coalesce(first_day, first_regular_day)
        {#- Where the user has said when the data ends, nothing before that is a stray. A quiet
            weekend may follow the last regular day. #}
        {% if not as_of %}and compared.activity_date <= coalesce(last_day, last_regular_day) + 2{% endif %}
{% endmacro %}

{# Whether a silence is more than the log's rhythm and volume explain. #}
{% macro is_break() -%}
    missing_days >= 3 and missing_days > 1.5 * usual_step and missing_days * daily_rate >= 15
{%- endmacro %}

{% macro default__median(value) -%}
    median({{ value }})
{%- endmacro %}
