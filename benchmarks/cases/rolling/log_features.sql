-- One row per cutoff and customer at risk there, with the features that the peers make.
select
    customer_id,
    as_of,
    churned,
    {% for days in [7, 30, 90] %}
        {{ churnmart.total('event_count', days) }} as event_count_{{ days }}d,
        {{ churnmart.total('1', days) }} as active_days_{{ days }}d,
        {{ churnmart.total('number_sum', days) }} as sum_{{ days }}d,
        {{ churnmart.mean('number', days) }} as mean_{{ days }}d,
        max({{ churnmart.within('number_max', days) }}) as max_{{ days }}d,
    {% endfor %}
    min(days_ago) as recency_days,
    max(days_ago) as tenure_days,
    {{ churnmart.total('event_count') }} as event_count
from ({{ churnmart.activity_history('log') }}) as history
group by customer_id, as_of, churned
