-- One row per explained customer and reason, the one that raises their risk most first.
select
    study,
    customer_id,
    unnest(reasons, max_depth := 2),
    baseline,
    remainder
from {{ ref('scores') }}
order by all
