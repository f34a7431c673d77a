{# One row per stretch in which a customer pays one amount. Overlapping subscriptions are merged,
   and a gap within the grace period is bridged: `ended_on` reaches over it, `paid_until` does not.
   An end that had not passed by the data's end is not known yet, and so null. #}
{% macro subscription_periods(study) %}
{%- set s = churnmart.settings(study) %}
with paid as (
    select
        customer_id,
        greatest(started_on, data_start) as started_on,
        case when ended_on < data_end then ended_on end as ended_on,
        amount
    from {{ ref(s.outcome.rows) }} cross join {{ ref(s.outcome.calendar) }}
    where not is_free and started_on < data_end and coalesce(ended_on > greatest(started_on, data_start), true)
),

changes as (
    select customer_id, changed_on, lead(changed_on) over (partition by customer_id order by changed_on) as next_change
    from (
        select customer_id, started_on as changed_on from paid
        union
        select customer_id, ended_on from paid where ended_on is not null
    )
),

pieces as (
    select
        changes.customer_id,
        changes.changed_on as started_on,
        changes.next_change as paid_until,
        {% if s.concurrent_plans == 'add' -%}
        sum(paid.amount)
        {%- else -%}
        max_by(paid.amount, (paid.started_on, paid.amount)) filter (paid.amount > 0) + sum(least(paid.amount, 0))
        {%- endif %} as amount
    from changes
    inner join paid
        on changes.customer_id = paid.customer_id
        and changes.changed_on >= paid.started_on
        and changes.changed_on < coalesce(paid.ended_on, date '9999-12-31')
    -- A credit lowers the amount, but is no subscription by itself.
    group by all
    having bool_or(coalesce(paid.amount > 0, true))
)

select
    customer_id,
    started_on,
    case
        when lead(started_on) over pieces <= paid_until + {{ s.grace_days }} then lead(started_on) over pieces
        else paid_until
    end as ended_on,
    amount,
    paid_until
from pieces
window pieces as (partition by customer_id order by started_on)
{% endmacro %}
