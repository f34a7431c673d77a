-- One row per active customer with a score, the most to gain first. Those whom the offer drives away are
-- left out, and a model that is no better than chance gives none.
with kept as (
    {% call(study) churnmart.each_study() %}
        select
            {% for name in churnmart.settings(study).keep %}
                cast({{ churnmart.identifier(name) }} as varchar) as {{ churnmart.identifier(name) }},
            {% endfor %}
            customer_id,
            as_of
        from ({{ churnmart.keyed_features(study) }})
    {% endcall %}
),

running as (
    select study, customer_id, min(campaign) as campaign
    from {{ ref('campaign_outcomes') }}
    where not is_closed
    group by study, customer_id
),

reasons as (
    select study, customer_id, list(reason order by rank) as said
    from (
        select study, customer_id, reason, min(rank) as rank
        from {{ ref('score_reasons') }}
        where contribution > 0
        group by all
    ) as different
    group by study, customer_id
)

select
    scores.study,
    scores.call_rank,
    scores.customer_id,
    kept.* exclude (study, customer_id, as_of),
    scores.churn_probability,
    scores.predicted_churn,
    scores.customer_value,
    scores.value_at_risk,
    scores.expected_gain,
    summary.churn_period,
    reasons.said[1] as reason_1,
    reasons.said[2] as reason_2,
    reasons.said[3] as reason_3,
    scores.is_value_typical,
    scores.next_renewal_on,
    scores.has_given_notice,
    scores.leaves_on,
    coalesce(summary.value_days || ' days', 'unknown') as value_period,
    scores.uplift,
    running.campaign as in_campaign
from {{ ref('customer_scores') }} as scores
inner join {{ ref('studies') }} as summary using (study)
left join reasons using (study, customer_id)
left join running using (study, customer_id)
inner join kept
    on
        scores.study = kept.study
        and scores.customer_id = kept.customer_id
        and scores.as_of is not distinct from kept.as_of
where scores.call_rank is not null
order by scores.study, scores.call_rank
