-- One row per model: the probability from which it predicts churn. It is the user's own, or the best
-- on validation rows, raised for the champion until the calls fit the budget.
with best as (
    select
        study,
        model,
        max(profit) as best_profit,
        arg_max(threshold, (coalesce(profit, f1), threshold)) as best_threshold
    from {{ ref('threshold_metrics') }}
    where split = 'validation'
    group by study, model
),

over_budget as (
    select study, churn_probability as first_left_out
    from {{ ref('scores') }}
    inner join {{ churnmart.study_settings(max_contacts='bigint') }} using (study)
    where churned is not true and max_contacts is not null
    qualify row_number() over (partition by study order by churn_probability desc) = max_contacts + 1
),

chosen as (
    select
        study,
        model,
        is_champion,
        case
            when classifier = 'baseline' then struct_pack(threshold := 0.5::double, rule := 'majority')
            when settings.threshold is not null then (settings.threshold, 'setting')
            -- Where every offer loses money, nobody is worth a call.
            when best_profit <= 0 then (1, 'profit')
            else (best_threshold, if(best_profit is null, 'f1', 'profit'))
        end as choice,
        if(is_champion, nextafter(first_left_out, 2), null) as budget_threshold
    from (select distinct study, model, classifier, is_champion from {{ ref('fits') }})
    inner join best using (study, model)
    inner join {{ churnmart.study_settings(threshold='double') }} using (study)
    left join over_budget using (study)
)

select
    study,
    model,
    is_champion,
    greatest(choice.threshold, budget_threshold) as threshold,
    if(budget_threshold > choice.threshold, 'budget', choice.rule) as threshold_rule
from chosen
