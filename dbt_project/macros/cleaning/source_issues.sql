{# Rows that count what a source's dates and ids cost it: a `name` of its staging model, and `issues`. Every
   column of an attribute table is listed, since plain SQL may have made one that has no field. #}
{% macro source_issues(study, source) %}
    {%- set s = source and churnmart.settings(study) %}
    select
        unnest({{ churnmart.literals(churnmart.column_types(ref(source.staging)) if source and not source.is_dated else []) }}) as name,
        [{{ churnmart.issue('', 0) }}] as issues
    {%- if source and source.is_dated %}
    union all {{ churnmart[source.role ~ '_issues'](study, source) }}
    {%- endif %}
    {%- if source and not source.is_outcome %}
    union all
    select
        'customer_id',
        case when count(*) > 0 and count(known.customer_id) = 0 then error(
            'No id in the {{ source.name }} file, such as ''' || min(ids.customer_id) || ''', is a customer of the study, such as '''
            || coalesce((select min(customer_id) from {{ churnmart.study_ref(study, s.outcome.rows) }}), '') || '''. Both files must spell their ids alike.'
        ) else [{{ churnmart.issue(
            'id of no customer of the study, not used',
            'sum(%s) filter (known.customer_id is null)' % ('row_count' if source.is_dated else 1),
            'min(ids.customer_id) filter (known.customer_id is null)'
        ) }}] end
    from {{ churnmart.study_ref(study, source.rows) }} as ids
    left join (select distinct customer_id from {{ churnmart.study_ref(study, s.outcome.rows) }}) as known on ids.customer_id = known.customer_id
    {%- endif %}
{% endmacro %}
