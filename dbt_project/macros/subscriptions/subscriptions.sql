{# Subscription rows with an exclusive end, as every later step reads them:
       {{ churnmart.subscriptions('saas', 'cleaned') }}
   `rows` needs customer_id, started_on, ended_on and amount (null where the file has none). #}
{% macro subscriptions(study, rows) %}
{%- set given = churnmart.column_types(ref(churnmart.settings(study).outcome.staging)) %}
select
    * replace (
        ended_on + {{ 1 if churnmart.settings(study).end_inclusive else 0 }} as ended_on,
        cast(amount as decimal(38, 6)) as amount
    ),
    {%- for name, type in churnmart.billing_columns().items() if name not in given %}
    cast(null as {{ type }}) as {{ name }},
    {%- endfor %}
    coalesce(amount = 0, false) as is_free
from {{ rows }}
{% endmacro %}
