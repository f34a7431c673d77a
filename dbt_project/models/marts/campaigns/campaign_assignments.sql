-- One row per campaign and customer.
{{ config(materialized='view') }}

select study, campaign, customer_id, arm, as_of, drawn_at, if(is_closed, churned, null) as churned
from {{ ref('campaign_outcomes') }}
order by study, campaign, customer_id
