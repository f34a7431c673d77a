-- One row per study, segment and duration: the Kaplan-Meier share of customers still there, with
-- Greenwood's 95% interval on the log-log scale, which keeps it between 0 and 1.
with lifetimes as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.lifetimes(study) }})
    {% endcall %}
),

counted as (
    select
        study,
        feature,
        segment,
        unit,
        duration,
        count(*) filter (has_churned) as churned,
        count(*) filter (not has_churned) as censored
    from lifetimes
    where
        duration >= 0
        and (feature in ('(all)', 'signup_year') or (study, feature) in (
            select (study, feature) from {{ ref('column_roles') }} where has_segments and distinct_values <= 12
        ))
    group by all
),

exposed as (
    select
        *,
        cast(sum(churned + censored) over (partition by study, feature, segment order by duration desc) as bigint)
            as at_risk
    from counted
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
