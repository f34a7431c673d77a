{# The one stretch of days that a subscription list covers, shaped like activity_calendar.
   Within the grace period before the data's end, an ending may still be undone. #}
{% macro subscription_calendar(study) %}
{%- set s = churnmart.settings(study) %}
with terms as (
    select
        customer_id,
        started_on,
        ended_on,
        coalesce(seen_on, started_on) as seen_on,
        noticed_on,
        coalesce(lead(started_on) over own <= ended_on + {{ s.grace_days }}, false) as is_followed,
        row_number() over own = 1 as is_first
    from {{ ref(s.outcome.rows) }}
    window own as (partition by customer_id order by started_on, ended_on)
),

starts as (
    select
        started_on,
        started_on - lag(started_on) over (order by started_on) > 3650 as follows_stray,
        cume_dist() over (order by started_on) as share_so_far
    from terms
),

span as (
    select
        -- A customer of many years is no stray; a start a decade before any other is.
        coalesce(min(started_on) filter (follows_stray and share_so_far < 0.5), min(started_on)) as data_start,
        {% if s.as_of -%}
        date '{{ s.as_of }}'
        {%- else -%}
        ({{ churnmart.subscription_data_end(study, 'terms') }})
        {%- endif %} as data_end
    from starts
),

ended as (
    select
        min(ended_on) as first_end,
        cast(median(ended_on - started_on) as integer) as usual_days,
        count(*) as ends,
        avg(is_followed::integer) > 0.5 as is_a_row_per_period
    from terms cross join span
    where ended_on > started_on and ended_on < data_end
),

judged as (
    select
        data_start,
        data_end,
        -- Half of those that end do so within usual_days. Where eight should have before any did, the
        -- export leaves out what had ended by then.
        if(count(*) filter (started_on < first_end - usual_days) * ends / 2 / count(*) >= 8, first_end, data_start)
            as covered_from,
        -- An export of periods that begins in mid-life shows all who were there as signups of its first period.
        if(
            is_a_row_per_period and count(*) filter (is_first and started_on <= data_start + usual_days)
            > 20 + 2 * count(*) filter (is_first and started_on - data_start between usual_days + 1 and 2 * usual_days),
            data_start + usual_days + 1,
            data_start
        ) as signups_known_from,
        count(*) filter (started_on >= data_end or ended_on >= data_end)
        / greatest(1, count(*) filter (started_on between data_end - 90 and data_end - 1) / 90) as days_past_end,
        -- A few starts are booked ahead. Days' worth of them say that as_of lies before the export.
        count(*) filter (seen_on >= data_end)
        <= 2 + 3 * count(*) filter (seen_on between data_end - 90 and data_end - 1) / 90 as is_export_current
    from terms cross join span cross join ended
    group by data_start, data_end, first_end, usual_days, ends, is_a_row_per_period
)

select
    *,
    data_end - {{ s.grace_days }} as covered_until,
    greatest(data_start + 1, covered_from) as warm_up_until,
    false as return_undoes_churn,
    cast(null as date) as cliff_on,
    cast(null as double) as cliff_share
from judged
{% endmacro %}
