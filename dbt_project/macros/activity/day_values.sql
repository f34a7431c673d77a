{# One row per customer, day and combination of a log's categories, for the features that count the different ones. #}
{% macro day_values(study, source='events') %}
{%- set log = churnmart.settings(study).sources[source] %}
{%- set categories = log.measures.items() | selectattr(1, 'eq', 'category') | map('first') | list %}
{{- config(materialized='by_day', enabled=false) if not categories else config(materialized='by_day') }}
select {{ (['customer_id', 'activity_date'] + categories) | join(', ') }}
from {{ ref(log.prefix ~ '_events') }}
where is_activity
group by all
{% endmacro %}
