{# The subscriptions that cannot be used as they stand. #}
{% macro subscriptions_issues(study, source) %}
    select
        'started_on',
        [
            {%- for words, condition in [
                ('ends before it starts, left out', 'ended_on < started_on'),
                ('ends on the day it starts, left out', 'ended_on = started_on'),
                ("starts after the data's end, left out", 'started_on >= data_end'),
                ("ends after the data's end, so still running", 'ended_on >= data_end and started_on < data_end'),
                ('stray start, counted from the first regular one', 'started_on < data_start'),
            ] %}
            {{ churnmart.issue(words, 'count(*) filter (%s)' % condition, 'min(started_on) filter (%s)' % condition) }},
            {%- endfor %}
        ]
    from {{ ref(source.rows) }} cross join {{ ref(source.calendar) }}
{% endmacro %}
