{# One row: the day from which most of a log's customers are missing, and their share; or nulls.
   `daily` has each regular day with its `customers`. Windows count days with events, so that a weekly
   or a monthly log is judged as a daily one is. A fall in every customer's activity is no cliff. #}
{% macro cliff(days, daily) %}
    with numbered as (
        select
            activity_date,
            usual_step,
            customers,
            row_number() over (order by activity_date) as place,
            count(*) over () as places,
            avg(customers) over (order by activity_date rows between 7 preceding and 1 preceding) as week_before,
            avg(customers) over (order by activity_date rows between 28 preceding and 1 preceding) as month_before,
            avg(customers) over (order by activity_date rows between current row and 6 following) as week_after,
            avg(customers) over (order by activity_date desc) as ever_after
        from {{ daily }}
    ),

    -- The daily counts find the day: the fall is sudden, and lasts.
    falls as (
        select *, max(place) over () as last_place
        from numbered
        where
            week_after < 0.7 * week_before and ever_after < 0.7 * month_before
            and (places - place >= 6 or usual_step >= 7) and place > 4
    ),

    steepest as (
        select activity_date as cliff_on, place as cliff_place, least(28, floor((place - 1) / 2)) as stride
        from falls
        where place > last_place - 60
        order by week_before - week_after - customers / 7 desc, place asc
        limit 1
    ),

    -- The customers confirm it: of those seen in the stride before, how many came back, then and a stride earlier?
    seen as (
        select
            cliff_on,
            max(case when place between cliff_place - stride and cliff_place - 1 then 1 else 0 end) as was_seen,
            max(case when place >= cliff_place then 1 else 0 end) as came_back,
            max(case when place < cliff_place - stride then 1 else 0 end) as was_seen_earlier,
            max(case when place between cliff_place - stride and least(cliff_place - 1, places - stride) then 1 else 0 end)
                as came_back_earlier
        from {{ days }} as days
        inner join (
            select activity_date, place, places, steepest.*
            from numbered cross join steepest
            where place between cliff_place - 2 * stride and cliff_place + stride - 1
        ) as near using (activity_date)
        group by cliff_on, customer_id
    ),

    compared as (
        select
            cliff_on,
            sum(was_seen * came_back) as returned,
            sum(was_seen) * sum(was_seen_earlier * came_back_earlier) / nullif(sum(was_seen_earlier), 0) as expected
        from seen
        group by cliff_on
    )

    select max(cliff_on) as cliff_on, cast(max(1 - returned / expected) as double) as cliff_share
    from compared
    where returned < least(0.55 * expected, expected - 3 * sqrt(expected))
{% endmacro %}
