-- One row per study and feature: its own statistics, and its weight in the champion.
with weights as (
    select study, feature, model_importance, twin
    from {{ ref('fit_importances') }}
    where task = 'churn'
)

select
    statistics.*,
    weights.model_importance,
    words.label,
    coalesce(words.topic, weights.twin, feature) as topic
from {{ ref('feature_statistics') }} as statistics
left join weights using (study, feature)
left join (select study, feature, label, topic from {{ ref('words') }} where word is not null) as words
    using (study, feature)
order by study asc, adjusted_mutual_information desc, feature asc
