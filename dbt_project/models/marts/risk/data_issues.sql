-- One row per study, column and kind of issue. An issue of whole rows goes under its input's name.
select study, feature, source_name, unnest(issues, max_depth := 2)
from {{ ref('study_columns') }}
union all
select study, input as feature, input || ' file' as source_name, unnest(issues, max_depth := 2)
from {{ ref('input_files') }}
order by all
