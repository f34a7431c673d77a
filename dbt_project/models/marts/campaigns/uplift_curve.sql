-- One row per study, ranking and share contacted: how many of the experiment's customers the offer would have kept,
-- had it gone to that share from the top.
{{ config(materialized='view') }}

with placed as (
    select
        *,
        unnest(['uplift', 'risk']) as ranking,
        ceil(20 * unnest([uplift_place, risk_place])) as step,
        count(*) over (partition by study) as customers
    from {{ ref('uplift_ranks') }}
),

steps as (
    select
        study,
        ranking,
        step,
        customers,
        {% for arm, condition in [('control', 'is_control'), ('treated', 'not is_control')] %}
            sum({{ churnmart.exact_sum('weight * churned::integer') }} filter ({{ condition }})) over so_far
            / sum({{ churnmart.exact_sum('weight') }} filter ({{ condition }})) over so_far as {{ arm }}_rate,
        {% endfor %}
        step / 20 as share_contacted
    from placed
    group by study, ranking, step, customers
    window so_far as (partition by study, ranking order by step)
),

effects as (
    select study, ranking, share_contacted, customers, control_rate - treated_rate as effect from steps
    union all
    select
        study,
        'random' as ranking,
        share_contacted,
        customers,
        arg_max(control_rate - treated_rate, step) over (partition by study) as effect
    from steps
    where ranking = 'risk'
)

select
    study,
    ranking,
    share_contacted,
    round(share_contacted * customers)::bigint as contacted,
    effect,
    effect * share_contacted * customers as customers_saved
from effects
order by study, ranking, share_contacted
