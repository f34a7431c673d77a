-- One row per study, column and stated reason for leaving. Such a column cannot predict churn,
-- since only those who left have one, but it is worth counting.
select
    study,
    feature,
    coalesce(category, '(not stated)') as reason,
    churned_rows as customers,
    churned_rows / sum(churned_rows) over (partition by study, feature) as share
from {{ ref('value_counts') }}
inner join {{ ref('leaks') }} using (study, feature)
where kind = 'text' and is_filled_for_churners and churned_rows > 0
-- A copy of the label states no reason.
qualify count(*) over (partition by study, feature) > 1
order by study asc, feature asc, customers desc, reason asc
