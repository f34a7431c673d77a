{# One row per labelled row, with `name`: how many values of a column the customer had met by
   the cutoff. It reads the events, since distinct counts do not add up across days.
       {{ churnmart.variety('zone', 'zone_variety', ref('wow_labels'), ref('wow_events'), ref('wow_calendar')) }} #}
{% macro variety(column, name, labels, events, calendar) -%}
    (
        select labels.customer_id, labels.as_of, cast(count(firsts.met_on) as double) as {{ name }}
        from {{ labels }} as labels
        left join (
            select customer_id, min(activity_date) as met_on
            from {{ events }}
            where is_activity and activity_date >= (select min(data_start) from {{ calendar }})
            group by customer_id, {{ column }}
            having {{ column }} is not null
        ) as firsts on labels.customer_id = firsts.customer_id and firsts.met_on < labels.as_of
        group by labels.customer_id, labels.as_of
    ) as {{ name }}_counts
{%- endmacro %}
