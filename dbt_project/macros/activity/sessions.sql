{# One row per session: {{ churnmart.sessions(ref('wow_events')) }} #}
{% macro sessions(events) %}
select
    customer_id,
    session_number,
    min(occurred_at) as started_at,
    max(occurred_at) as ended_at,
    ({{ churnmart.microseconds('max(occurred_at)') }} - {{ churnmart.microseconds('min(occurred_at)') }}) / 6e7 as minutes,
    count(*) as event_count
from (
    select
        customer_id,
        occurred_at,
        -- The default frame takes in ties, so events of one moment share a session in any row order.
        count(case when starts_session then 1 end) over (partition by customer_id order by occurred_at) as session_number
    from {{ events }}
    where is_activity
) as numbered
group by customer_id, session_number
{% endmacro %}
