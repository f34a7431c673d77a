{# A row for <study>_columns that counts the ids of a second input which the study does not know.
   If it knows none, the files spell their ids differently, and the build stops. #}
{% macro audit_join(input, rows, known) %}
select
    '{{ input }}' as input,
    'customer_id' as feature,
    case when count(*) > 0 and count(known.customer_id) = 0 then error(
        'No id in the {{ input }} file, such as ''' || min(ids.customer_id) || ''', is a customer of the study, such as '''
        || coalesce((select min(customer_id) from {{ known }}), '') || '''. Both files must spell their ids alike.'
    ) else [
        {{ churnmart.issue("'id of no customer of the study, not used'", 'count(*) - count(known.customer_id)',
            'min(ids.customer_id) filter (known.customer_id is null)') }}
    ] end as issues
from {{ rows }} as ids
left join (select distinct customer_id from {{ known }}) as known on ids.customer_id = known.customer_id
{% endmacro %}
