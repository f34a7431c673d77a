-- One row per fit and row that it was judged on, training rows included.
{{ config(materialized='view') }}

select
    study,
    model,
    fold,
    unnest(predictions, max_depth := 2)
from {{ ref('fits') }}
