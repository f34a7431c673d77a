-- One row per avatar seen in a poll, and one line per column.
{{ churnmart.as_view() }}

select
    {{ churnmart.id('char') }} as customer_id,
    {{ churnmart.timestamp('timestamp', format='%m/%d/%y %H:%M:%S', blank='drop') }} as occurred_at,
    {{ churnmart.number('level') }} as level,
    {{ churnmart.number('guild') }} as guild,
    {{ churnmart.category('zone') }} as zone,
    {{ churnmart.category('race') }} as race,
    {{ churnmart.category('charclass') }} as char_class
from {{ churnmart.readable(ref('stg_wow__raw_events')) }} as raw
