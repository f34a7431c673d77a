-- One row per cutoff and avatar at risk there. Play time and levels are those of the active window.
{% set days = churnmart.settings('wow').active_days %}

with history as (
    {{ churnmart.activity_history('wow') }}
),

activity as (
    select
        customer_id,
        as_of,
        churned,
        {{ churnmart.total('event_count', days) }} as time_played,
        {{ churnmart.mean('level', days) }} as mean_level,
        {{ churnmart.variance('level', days) }} as var_level,
        min({{ churnmart.within('level_min', days) }}) as min_level,
        max({{ churnmart.within('level_max', days) }}) as max_level,
        (max_level - min_level) / time_played as level_speed,
        {{ churnmart.total('guild_count', days) }} > 0 as in_guild,
        {{ churnmart.activity_features('wow') }}
    from history
    group by customer_id, as_of, churned
)

select *
from {{ churnmart.features('wow') }} as features
