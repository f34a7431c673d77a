-- One row per model: the probability from which it predicts churn. It is the user's own; with an offer
-- and values, the one at which the offer pays for a customer of typical value; or else the best for F1
-- on validation rows. Where risk alone ranks the calls, the champion's rises until they fit the budget.
with best as (
    select study, model, arg_max(threshold, (f1, threshold)) as f1_threshold
    from {{ ref('threshold_metrics') }}
    where split = 'validation'
    group by study, model
),

worth as (
    select study, median(customer_value) as typical_value, min(customer_value) < max(customer_value) as values_differ
    from {{ ref('customer_values') }}
    where is_latest
    group by study
),

budgets as (
    select study, churn_probability as budget_threshold
    from {{ ref('scores') }}
    inner join {{ churnmart.study_settings(max_contacts='bigint') }} using (study)
    inner join worth using (study)
    where churned is not true and max_contacts is not null and values_differ is not true
    qualify row_number() over (partition by study order by churn_probability desc) = max_contacts
),

chosen as (
    select
        study,
        model,
        is_champion,
        typical_value,
        case
            when classifier = 'baseline' then struct_pack(threshold := 0.5::double, rule := 'majority')
            when settings.threshold is not null then (settings.threshold, 'setting')
            when offer_cost is not null and typical_value is not null
                then (least(1, offer_cost / nullif(greatest(offer_success_rate, 0) * typical_value, 0)), 'profit')
            else (f1_threshold, 'f1')
        end as choice,
        if(is_champion, budgets.budget_threshold, null) as raised
    from (select distinct study, model, classifier, is_champion from {{ ref('fits') }} where task = 'churn')
    inner join best using (study, model)
    inner join {{ churnmart.study_settings(threshold='double') }} using (study)
    inner join {{ ref('offers') }} using (study)
    left join worth using (study)
    left join budgets using (study)
)

select
    study,
    model,
    is_champion,
    greatest(choice.threshold, raised) as threshold,
    if(raised > choice.threshold, 'budget', choice.rule) as threshold_rule,
    typical_value
from chosen
