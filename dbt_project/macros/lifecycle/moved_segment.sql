{# For each month of `cells`, the segment or pair of them whose own churn rate moved most surely, if it moved more than
   the others' did. The more there are to choose from, the surer that must be, most of all where the others moved too.
   A pair must add to its parts. #}
{% macro moved_segment(cells) %}
    with members as (
        select *, unnest(flatten(list_transform(range(1, len(segments) + 1), lambda i:
            list_transform(range(i, if(i <= 10, least(len(segments), 10), i) + 1), lambda j: list_distinct([segments[i], segments[j]]))
        ))) as pair
        from {{ cells }}
    ),

    totals as (
        select study, period, any_value(direction) as direction, sum(columns('.*(?:customers|churned)')) as "all_\0"
        from {{ cells }} group by study, period
    ),

    candidates as (
        select
            *,
            count(*) over (partition by study, period) as choices,
            -- A segment that hardly existed before is held against everybody.
            if(recent_customers < customers / 2, all_recent_churned, recent_churned)::double as hits_then,
            if(recent_customers < customers / 2, all_recent_customers, recent_customers)::double as size_then,
            customers * hits_then / nullif(size_then, 0) as expected,
            all_customers - customers as others,
            (all_recent_churned - recent_churned) / nullif(all_recent_customers - recent_customers, 0) as others_rate,
            -- What it would have had, had its rate moved as the others' did.
            hits_then * (all_churned - churned + 0.5) / (others * others_rate + 0.5) as hits_alike,
            sqrt(1 / (churned + 0.5) + 1 / (hits_then + 0.5) + 1 / (all_churned - churned + 0.5)
                + 1 / (all_recent_churned - recent_churned + 0.5)) as error
        from (
            select study, period, list_sort(pair) as members, sum(columns('customers|churned'))
            from members group by study, period, list_sort(pair)
        )
        inner join totals using (study, period)
    )

    select study, period, members, 'rate' as cause, customers, churned, expected, churned - expected as excess
    from (
        select *, {{ churnmart.deviance('churned', 'customers', 'hits_then', 'size_then') }} as sureness
        from candidates
        where customers > 0 and others > 0 and sign(churned - expected) = direction
    )
    where
        sureness > 2 * ln(choices) + 4
        and direction * ln((churned + 0.5) / (customers * hits_alike / size_then + 0.5)) > error * if(
            direction * (all_churned - churned - others * others_rate) > 2 * sqrt(others * others_rate), sqrt(2 * ln(choices)) + 0.5, 2.3
        )
    qualify row_number() over (partition by study, period order by round(sureness - 4 * len(members), 6) desc, members asc) = 1
{% endmacro %}
