{# The subscriptions that cannot be used as they stand. #}
{% macro subscriptions_issues(study, source) %}
    select
        'started_on',
        [
            {%- for words, condition in [
                ('ends before it starts, left out', 'ended_on < started_on'),
                ('ends on the day it starts, left out', 'ended_on = started_on'),
                ("starts, or ends its trial, after the data's end, so not counted yet", 'started_on >= data_end'),
                ("ends after the data's end, so still running", 'ended_on >= data_end and started_on < data_end and not is_free'),
                ('stray start, counted from the first regular one', 'started_on < data_start'),
            ] %}
            {{ churnmart.issue(words, 'count(*) filter (%s)' % condition, 'min(started_on) filter (%s)' % condition) }},
            {%- endfor %}
        ]
    from {{ ref(source.rows) }} cross join {{ ref(source.calendar) }}
{% endmacro %}
