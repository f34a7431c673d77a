-- One row per labelled row that models see, in a reproducible random order.
{{ config(materialized='view') }}
{% set rows_a_stride = 60000 %}

with labelled as (select * from {{ ref('study_rows') }} where churned is not null),

untreated as ({{ churnmart.without_offers('labelled') }}),

-- A log's rolling cutoffs overlap, so more customers teach more than more cutoffs do. In a large log, each
-- customer keeps every second or third, and all keep those that judge the models.
steps as (
    select
        study,
        as_of,
        row_number() over (partition by study order by as_of desc) - 1 as steps_back,
        least(3, ceil(sum(count(*)) over (partition by study) / {{ rows_a_stride }})) as stride
    from labelled
    inner join {{ churnmart.study_settings(kind='text', cutoffs='date[]', sample_past='boolean') }} using (study)
    where kind = 'events' and len(cutoffs) < 2 and sample_past
    group by study, as_of
),

thinned as (
    select untreated.*, coalesce(stride > 1, false) as is_thinned
    from untreated
    left join steps using (study, as_of)
    left join {{ ref('forward_folds') }} as forward using (study, as_of)
    where coalesce(steps_back = 0 or forward.fold is not null or (shuffle_key % 6 + steps_back) % stride = 0, true)
)

-- Not a limit, which DuckDB 2.0.1 drops above these joins in a project of one study.
select thinned.*, row_number() over (partition by study order by shuffle_key, customer_id, as_of) as row_order
from thinned
inner join {{ churnmart.study_settings(max_training_rows='bigint') }} using (study)
qualify row_order <= max_training_rows
