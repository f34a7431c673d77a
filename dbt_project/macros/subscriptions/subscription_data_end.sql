{# One row: `data_end`, the first day that a subscription list does not cover, as its rows tell it.
   `terms` has the subscriptions, `is_followed` where the customer's next one begins by their end, and `seen_on`: the
   last day on which a row shows that something had happened, which is its start unless it says more. #}
{% macro subscription_data_end(study, terms) %}
    {%- set longest_notice_days = 35 %}
    {%- set far_days = 5 * 365 %}
    with signups as (
        select seen_on as activity_date, count(*) as row_count, cast(seen_on as timestamp) as last_event_at
        from {{ terms }}
        group by customer_id, seen_on
    ),

    -- A few starts long after the rest are booked for the future.
    latest as (select max(activity_date) as last_start from ({{ churnmart.regular_days('signups', none) }})),

    usual as (
        select
            last_start,
            count(*) filter (seen_on between last_start - 89 and last_start) / 90 as starts_a_day,
            count(*) filter (ended_on between last_start - 179 and last_start and not is_followed) / 180 as lapses_a_day,
            avg((not is_followed)::integer) filter (ended_on between last_start - 180 and last_start - 4) as lapse_share,
            count(*) filter (coalesce(ended_on > last_start, true)) as running,
            count(*) filter (coalesce(ended_on > last_start + {{ far_days }}, true)) as open_ended
        from {{ terms }} cross join latest
        where started_on <= last_start
        group by last_start
    ),

    -- Where most periods are renewed, a last day on which too many are not was exported before it was over.
    last_days as (
        select
            ended_on,
            count(*) filter (not is_followed and seen_on < ended_on) as lapses,
            count(*) * any_value(lapse_share) as expected,
            bool_and(2 * lapses > count(*)) over (order by ended_on rows between 1 following and unbounded following)
                as are_later_days_cut
        from {{ terms }} cross join usual
        where ended_on between last_start - 3 and last_start and lapse_share < 0.5
        group by ended_on
    ),

    cut_short as (
        select min(ended_on) as first_cut_day
        from last_days
        where lapses > expected + 2 * sqrt(expected) and are_later_days_cut is not false
    ),

    -- Where what runs has no end date, a later end is a notice or has happened, unless it is a fixed term's.
    late_ends as (
        select cast(ended_on - last_start as integer) as days_after
        from {{ terms }} cross join usual
        where
            ended_on between last_start + 1 and last_start + {{ far_days }}
            and started_on <= last_start and not is_followed and noticed_on is null and open_ended > 0.1 * running
        qualify
            count(*) over () < 10
            or count(*) over (partition by round((ended_on - started_on) / 30.4)) < count(*) over () / 3
    ),

    late as (
        select
            count(*) as ends,
            max(days_after) as last_days_after,
            any_value(reach) as reach,
            count(*) filter (days_after between reach / 2 and reach) as ends_in_second_half
        from (select *, quantile_disc(days_after, 0.98) over () as reach from late_ends)
    )

    select
        case
            -- Signups are so few that the silence since the last one means nothing.
            when last_days_after * starts_a_day <= 3 and last_days_after <= 90 then last_start + last_days_after + 1
            -- Notices thin out. Ends that keep their pace have happened, or are booked far ahead.
            when ends >= 3 and reach > {{ longest_notice_days }} and (
                ends > 0.25 * running
                or ends_in_second_half >= greatest(2, 0.5 * lapses_a_day * reach / 2 * open_ended / running)
            ) then error(printf(
                'Study {{ study }}: the last subscription starts on %s, but %d end after that, up to %s. The file '
                || 'cannot tell whether those have happened or are planned. Set as_of (--as-of of init) to the day '
                || 'after the export.', last_start::varchar, ends, (last_start + last_days_after)::varchar
            ))
            else coalesce(first_cut_day, last_start + 1)
        end as data_end
    from usual cross join late cross join cut_short
{% endmacro %}
