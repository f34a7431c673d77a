-- One row per study and column, of its features or of its inputs: how it is used, and why not.
select * from {{ ref('column_uses') }} order by study, feature
