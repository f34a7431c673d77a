-- One row per study, feature and segment. A customer seen at twelve cutoffs is not twelve customers,
-- so the interval takes each one's rows to be wholly alike (Kish's design effect at its largest).
with segments as (
    select
        segments.*,
        segments.churned_rows / segments.labelled_rows as churn_rate,
        pow(segments.labelled_rows, 2) / segments.customer_rows as effective_rows,
        summary.churn_rate as overall_rate,
        summary.churn_period,
        summary.sampled_share
    from {{ ref('segments') }} as segments
    inner join {{ ref('column_roles') }} as roles using (study, feature)
    inner join {{ ref('study_summary') }} as summary using (study)
    where roles.has_segments
)

select
    study,
    feature,
    segment,
    segment_order,
    labelled_rows as customers,
    churned_rows as churned,
    churn_rate,
    churn_rate - overall_rate as diff,
    churn_rate / nullif(overall_rate, 0) as risk_ratio,
    least(churn_rate, {{ churnmart.wilson('churn_rate', 'effective_rows', -1) }})
    / nullif(overall_rate, 0) as risk_ratio_low,
    greatest(churn_rate, {{ churnmart.wilson('churn_rate', 'effective_rows', 1) }})
    / nullif(overall_rate, 0) as risk_ratio_high,
    words.label,
    churn_period,
    sampled_share
from segments
left join {{ ref('words') }} as words using (study, feature, segment)
order by study, feature, segment_order
