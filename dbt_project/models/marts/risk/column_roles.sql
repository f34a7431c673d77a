-- One row per study and column, of its features or of its inputs: how it is used, and why not.
select uses.*, coalesce(words.label, source_name, feature) as label
from {{ ref('column_uses') }} as uses
left join (select * from {{ ref('words') }} where word is not null) as words using (study, feature)
order by study, feature
