-- One row per study, column and kind of issue.
select
    study,
    feature,
    source_name,
    unnest(issues, max_depth := 2)
from {{ ref('study_columns') }}
order by all
