-- One row per study, segment and duration: the Kaplan-Meier share of customers still there, with
-- Greenwood's 95% interval on the log-log scale, which keeps it between 0 and 1.
with lifetimes as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.lifetimes(study) }})
    {% endcall %}
),

watched as (
    select *
    from lifetimes
    where
        duration >= 0 and entered < duration
        and (feature in ('(all)', 'signup_year') or (study, feature) in (
            select (study, feature) from {{ ref('column_roles') }} where has_segments and distinct_values <= 12
        ))
),

counted as (
    select
        study,
        feature,
        segment,
        unit,
        if(ends.is_entry, entered, watched.duration) as moment,
        count(*) filter (is_entry) as entries,
        count(*) filter (not is_entry and has_churned) as churned,
        count(*) filter (not is_entry and not has_churned) as censored
    from watched
    cross join (select unnest([true, false]) as is_entry) as ends
    group by all
),

-- A customer is at risk after their entry, up to their duration.
present as (
    select
        * exclude (moment),
        moment as duration,
        cast(sum(entries - churned - censored) over so_far - entries + churned + censored as bigint) as at_risk,
        sum(entries) over (partition by study, feature, segment order by moment desc) as entries_to_come
    from counted
    window so_far as (partition by study, feature, segment order by moment)
),

-- Those who enter later say nothing about an age at which hardly anybody was watched, so the curve ends
-- there. A handful with no tenure at all must not set its start. A list without any leaver
-- holds only those who stayed.
exposed as (
    select *
    from present
    qualify
        churned + censored > 0
        and (duration > 0 or at_risk >= 30 or entries_to_come = 0)
        and sum(churned) over (partition by study) > 0
        and bool_and(duration <= 0 or at_risk >= 5 or entries_to_come = 0)
            over (partition by study, feature, segment order by duration)
),

estimated as (
    select
        *,
        product(1 - churned / at_risk) over so_far as survival,
        sum(churned / at_risk / nullif(at_risk - churned, 0)) over so_far as variance,
        if(survival > 0 and survival < 1, exp({{ churnmart.z95() }} * sqrt(variance) / -ln(survival)), 1) as spread
    from exposed
    window so_far as (partition by study, feature, segment order by duration)
)

select
    study,
    feature,
    segment,
    unit,
    duration,
    at_risk,
    churned,
    censored,
    survival,
    pow(survival, spread) as survival_low,
    pow(survival, 1 / spread) as survival_high
from estimated
order by study, feature, segment, duration
