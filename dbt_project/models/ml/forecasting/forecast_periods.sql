-- One row per row of forecasts and period.
{{ config(materialized='view') }}

select
    study,
    purpose,
    model,
    customer_id,
    as_of,
    is_lapsed,
    unnest(columns(* exclude (study, purpose, model, customer_id, as_of, is_lapsed, kept_revenue)))
from {{ ref('forecasts') }}
where purpose != 'price'
