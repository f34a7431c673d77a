-- One row per study, column and stated reason for leaving. Such a column cannot predict churn,
-- since only those who left have one, but it is worth counting.
with spelt as (
    select study, name as feature, value as category, min(spelling) as spelling from {{ ref('spellings') }} group by all
)

select
    study,
    feature,
    coalesce(spelling, category, '(not stated)') as reason,
    churned_rows as customers,
    churned_rows / sum(churned_rows) over (partition by study, feature) as share
from {{ ref('value_counts') }}
inner join {{ ref('leaks') }} using (study, feature)
semi join (select * from {{ ref('column_roles') }} where is_leak) using (study, feature)
left join spelt using (study, feature, category)
where kind = 'text' and is_filled_for_churners and churned_rows > 0
-- A copy of the label states no reason.
qualify count(*) over (partition by study, feature) > 1
order by study asc, feature asc, customers desc, reason asc
