{# One row per cutoff and paying customer: when they are due to renew, and when they leave if they have given notice.
   What the export says without a date counts at the data's end alone, and only if the export is of that day. #}
{% macro subscription_renewals(study, cutoffs) %}
    {%- set s = churnmart.settings(study) %}
    select
        customer_id,
        as_of,
        min(due_on) as next_renewal_on,
        max(due_on) as term_ends_on,
        arg_max(billing_months, (due_on, billing_months)) filter (due_on is not null) as term_months,
        cast(min(due_on) - as_of as bigint) as days_to_renewal,
        bool_and(coalesce(noticed_on < as_of and ended_on is not null, false)) as has_given_notice,
        if(bool_and(is_leaving), max(ended_on), null) as leaves_on,
        coalesce(max(if(is_leaving, ended_on, due_on)) >= any_value(window_end), false) as is_bound
    from (
        select
            *,
            as_of = data_end and is_export_current as is_today,
            if(is_today and renews_on >= as_of, renews_on,
                {{ churnmart.next_renewal('coalesce(billed_from, started_on)', 'billing_months', 'as_of') }}) as due_on,
            -- One who has booked another subscription is changing plans.
            ended_on is not null and coalesce(noticed_on < as_of, has_notice and is_today, false)
            and not (is_today and last_start >= as_of) as is_leaving
        from (
            select *, max(started_on) over (partition by customer_id) as last_start
            from {{ ref(s.outcome.rows) }}
            where not is_free
        )
        inner join {{ cutoffs }} on started_on < as_of and coalesce(ended_on, date '9999-12-31') >= as_of
        cross join {{ ref(s.outcome.calendar) }}
    )
    group by customer_id, as_of
{% endmacro %}
