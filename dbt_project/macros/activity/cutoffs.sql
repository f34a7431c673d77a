{# One row per cutoff: the study's own, rolling ones back from the last whose outcome is known (or
   from a lone own one), and always the data's end. `is_known` says that the data covers its window.
   A large log with history to spare keeps them to fixed days, so that its model stays until a new one's outcome is known.
   A small one trains in seconds, and needs its newest outcomes more. #}
{% macro cutoffs(study, calendar, history_days) %}
{%- set s = churnmart.settings(study) %}
{%- set window_days = s.gap_days + s.horizon_days %}
{#- A whole number of steps to a window, so that no history is wasted between the last training window and the
    cutoff that it is judged on. A log's features change from week to week, and a subscription's hardly in a month. #}
{%- set steps = 6 if s.outcome.role == 'events' else [3, (window_days / 30) | round(0, 'ceil')] | min %}
{%- set large_rows = 500000 %}
{%- set step_days = (window_days / steps) | round(0, 'ceil') | int %}
    select
        dates.as_of,
        dates.as_of + {{ s.gap_days }} as window_start,
        dates.as_of + {{ window_days }} as window_end,
        stretches.covered_from is not null as is_known
    from (
        select data_end as as_of from {{ calendar }}
        {%- for cutoff in s.cutoffs %}
        union select date '{{ cutoff }}' from {{ calendar }} where date '{{ cutoff }}' < data_end
        {%- endfor %}
        {%- if s.cutoffs | length < 2 %}
        union
        select anchor - steps * {{ step_days }}
        from (
            select
                latest - case
                    when {{ 'false' if s.cutoffs else 'is_large' }} and latest >= data_start + {{ history_days + 3 * window_days }}
                        then {{ churnmart.day_number('latest') }} % {{ step_days }}
                    else 0
                end as anchor,
                data_start,
                data_end
            from (
                select
                    {% if s.cutoffs %}date '{{ s.cutoffs[0] }}'{% else %}max(covered_until) - {{ window_days }}{% endif %} as latest,
                    {{ 'max(all_rows) >= %d' % large_rows if s.outcome.role == 'events' else 'false' }} as is_large,
                    min(data_start) as data_start,
                    min(data_end) as data_end
                from {{ calendar }}
            ) as ends
        ) as anchors
        cross join (values ({{ range(s.max_cutoffs) | join('), (') }})) as back (steps)
        where anchor - steps * {{ step_days }} < data_end
            and (steps = 0 or anchor - steps * {{ step_days }} >= data_start + {{ history_days }})
        {%- endif %}
    ) as dates
    left join {{ calendar }} as stretches
        on dates.as_of + {{ s.gap_days }} >= stretches.covered_from
        and dates.as_of + {{ window_days }} <= stretches.covered_until
{% endmacro %}
