-- One row per explained customer and reason, the one that raises their risk most first.
select
    study,
    customer_id,
    rank,
    feature,
    value,
    contribution,
    baseline,
    remainder,
    reason,
    if(contribution > 0, 'raises the risk', 'lowers the risk') as direction
from (select study, customer_id, baseline, remainder, unnest(reasons, max_depth := 2) from {{ ref('scores') }})
order by all
