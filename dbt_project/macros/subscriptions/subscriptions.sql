{# Subscription rows with an exclusive end, as every later step reads them:
       {{ churnmart.subscriptions('saas', 'cleaned') }}
   `rows` needs customer_id, started_on, ended_on and amount (null where the file has none). #}
{% macro subscriptions(study, rows) %}
select
    * replace (
        ended_on + {{ 1 if churnmart.settings(study).end_inclusive else 0 }} as ended_on,
        cast(amount as decimal(38, 6)) as amount
    ),
    coalesce(amount = 0, false) as is_free
from {{ rows }}
{% endmacro %}

{# Rows for <study>_columns that count the subscriptions which cannot be used. #}
{% macro audit_subscriptions(subscriptions, calendar) %}
select
    'subscriptions' as input,
    'started_on' as feature,
    [
        {%- for name, condition in [
            ('ends before it starts, left out', 'ended_on < started_on'),
            ('ends on the day it starts, left out', 'ended_on = started_on'),
            ("starts after the data''s end, left out", 'started_on >= data_end'),
            ("ends after the data''s end, so still running", 'ended_on >= data_end and started_on < data_end'),
            ('stray start, counted from the first regular one', 'started_on < data_start'),
        ] %}
        {{ churnmart.issue("'" ~ name ~ "'", 'count(*) filter (' ~ condition ~ ')', 'min(started_on) filter (' ~ condition ~ ')') }},
        {%- endfor %}
        {%- if '_copies' in churnmart.column_types(subscriptions) %}
        {{ churnmart.issue("'repeats another row, counted once'", 'sum(_copies - 1)', 'min(customer_id) filter (_copies > 1)') }}
        {%- endif %}
    ] as issues
from {{ subscriptions }} cross join {{ calendar }}
{% endmacro %}
