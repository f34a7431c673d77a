{# One row per customer, day and combination of some columns' values, for `variety` to count:
       {{ churnmart.day_values(ref('wow_events'), ['zone']) }} #}
{% macro day_values(events, columns) %}
select customer_id, activity_date, {{ columns | join(', ') }}
from {{ events }}
where is_activity
group by all
{% endmacro %}

{# One row per labelled row, with `name`: how many values of a column the customer had met by the
   cutoff. It is no day total, since distinct counts do not add up across days.
       {{ churnmart.variety('zone', 'zone_variety', ref('wow_labels'), ref('wow_day_values'), ref('wow_calendar')) }} #}
{% macro variety(column, name, labels, day_values, calendar) -%}
    (
        select labels.customer_id, labels.as_of, cast(count(firsts.met_on) as double) as {{ name }}
        from {{ labels }} as labels
        left join (
            select customer_id, min(activity_date) as met_on
            from {{ day_values }}
            where {{ column }} is not null and activity_date >= (select min(data_start) from {{ calendar }})
            group by customer_id, {{ column }}
        ) as firsts on labels.customer_id = firsts.customer_id and firsts.met_on < labels.as_of
        group by labels.customer_id, labels.as_of
    ) as {{ name }}_counts
{%- endmacro %}
