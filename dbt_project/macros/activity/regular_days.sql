{# One row per day with events, stray dates aside. `is_thin` marks a mere trickle.
   `days` has a row per customer and activity_date, with row_count and last_event_at.
   docs/churn.md gives the rules in words. #}
{% macro regular_days(days, as_of) %}
{%- set day = churnmart.day_number('activity_date') %}
{#- A day with under this share of the usual customers is a trickle. #}
{%- set thin_share = 0.05 %}
{#- So many days give the usual customers, and so many the daily rate. #}
{%- set usual_days, rate_days = 90, 28 %}
{#- The usual step between days is this quantile of the steps. #}
{%- set step_quantile = 0.85 %}
{#- Up to this share of a log is stray where it lies this far from the rest. #}
{%- set far_share, far_days = 0.1, 365 %}
{#- So many customers are stray where they come this long, and so many usual steps, before the rest. #}
{%- set few_customers, early_days, early_steps = 2, 60, 3 %}
{#- After a last break, a remainder is stray under this share of the log and this share of its usual pace. #}
{%- set remainder_share, remainder_pace = 0.01, 0.25 %}
{#- A quiet weekend may follow the last regular day. #}
{%- set weekend_days = 2 %}
    with daily as (
        select
            activity_date,
            count(*) as customers,
            sum(row_count) as row_count,
            coalesce({{ churnmart.microseconds('max(last_event_at)') }} % 86400000000, 0) as closing_time
        from {{ days }} as days
        {% if as_of %}where activity_date < date '{{ as_of }}'{% endif %}
        group by activity_date
    ),

    compared as (
        select
            *,
            {{ adapter.dispatch('median', 'churnmart')('customers') }}
                over (order by activity_date rows between {{ usual_days }} preceding and current row) as usual_customers,
            sum(row_count) over () as all_rows
        from daily
    ),

    paced as (
        select
            *,
            {{ churnmart.days_between('activity_date', 'lead(activity_date) over (order by activity_date)') }} - 1 as missing_days,
            sum(customers) over (order by {{ day }} range between {{ rate_days - 1 }} preceding and current row) / {{ rate_days }} as daily_rate,
            sum(customers) over (order by activity_date rows between 1 following and {{ rate_days }} following) / {{ rate_days }} as next_rate,
            sum(customers) over (order by activity_date) as so_far,
            sum(customers) over (order by activity_date desc) - customers as remaining,
            count(*) over (order by activity_date desc) - 1 as days_remaining
        from compared
        where customers > {{ thin_share }} * usual_customers
    ),

    rhythm as (
        select percentile_disc({{ step_quantile }}) within group (order by missing_days) + 1 as usual_step from paced
    ),

    body as (
        select
            max(case
                when missing_days > {{ far_days }} and so_far <= greatest(1, {{ far_share }} * remaining) and remaining > 1
                    or missing_days > greatest({{ early_days }}, {{ early_steps }} * usual_step)
                    and so_far <= {{ few_customers }} and next_rate >= {{ few_customers }}
                    then activity_date + missing_days + 1
            end) as first_day,
            min(case
                when so_far <= remaining then null
                when missing_days > {{ far_days }} and days_remaining <= {{ weekend_days }} and remaining <= greatest(1, {{ far_share }} * so_far)
                    or ({{ churnmart.is_break() }})
                    and remaining <= greatest({{ few_customers }}, {{ remainder_share }} * so_far)
                    and remaining <= days_remaining * greatest({{ few_customers }}, {{ remainder_pace }} * usual_customers)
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
        {#- Where the user has said when the data ends, nothing before that is a stray. #}
        {% if not as_of %}and compared.activity_date <= coalesce(last_day, last_regular_day) + {{ weekend_days }}{% endif %}
{% endmacro %}
