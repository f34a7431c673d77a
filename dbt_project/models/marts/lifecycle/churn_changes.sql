-- One row per month in which churn truly moved, and cause: more or fewer leavers than the recent rate would have
-- given. First a change of mix is taken out. Then up to three segments whose rates moved are, each from what the last
-- one left.
{% set rounds = 3 %}

with cells as (select * from {{ ref('changed_months') }}),

totals as (
    select
        study,
        period,
        sum(customers) as all_customers,
        sum(churned) as all_churned,
        sum(recent_customers) as all_recent_customers,
        sum(recent_churned) as all_recent_churned,
        all_churned - all_customers * all_recent_churned / all_recent_customers as all_excess
    from cells
    group by study, period
),

shares as (
    select
        *,
        customers / all_customers as share,
        recent_customers / all_recent_customers as recent_share,
        all_recent_customers - recent_customers as others,
        recent_churned / nullif(recent_customers, 0) as rate,
        (all_recent_churned - recent_churned) / nullif(others, 0) as others_rate,
        all_customers * (share - recent_share) * (rate - others_rate) as excess
    from (
        select study, period, member, sum(columns('customers|churned'))
        from (select *, unnest(segments) as member from cells) as listed
        group by study, period, member
    ) as singles
    inner join totals using (study, period)
),

-- Of a segment and its opposite, which say the same, the riskier is named.
mix as (
    select study, period, [member] as members, 'mix' as cause, customers, churned, excess, share, recent_share
    from shares
    where
        excess / all_excess >= 0.25
        and {{ churnmart.differ('rate', 'recent_customers', 'others_rate', 'others') }}
    qualify
        row_number() over (partition by study, period order by round(abs(excess), 6) desc, rate desc, member asc) = 1
),

-- The recent months, with today's mix.
cells_0 as (
    select
        study,
        period,
        segments,
        cells.customers,
        cells.churned,
        sign(all_excess) as direction,
        (columns('^recent_(customers|churned)') * coalesce(
            if(list_has_all(segments, members), share / recent_share, (1 - share) / (1 - recent_share)), 1
        ))::decimal(38, 6)
    from cells
    inner join (select study, period, all_excess from totals) as months using (study, period)
    left join mix using (study, period)
),

{% for round in range(1, rounds + 1) %}
    moved_{{ round }} as materialized ({{ churnmart.moved_segment('cells_%d' % (round - 1)) }}),

    cells_{{ round }} as materialized (
        select remaining.*
        from cells_{{ round - 1 }} as remaining
        inner join moved_{{ round }} using (study, period)
        where not list_has_all(segments, members)
    ),
{% endfor %}

named as (
    select * from mix
    {% for round in range(1, rounds + 1) %}
        union all by name
        select * from moved_{{ round }}
    {% endfor %}
),

rest as (
    select
        study,
        period,
        [if(count(*) filter (cause = 'rate') > 0, 'All other customers', 'All customers')] as members,
        'rate' as cause,
        all_customers - coalesce(sum(named.customers) filter (cause = 'rate'), 0) as customers,
        all_churned - coalesce(sum(named.churned) filter (cause = 'rate'), 0) as churned,
        all_excess - coalesce(sum(named.excess order by members), 0) as excess
    from totals
    left join named using (study, period)
    group by study, period, all_customers, all_churned, all_excess
),

-- What is left gets a row where it is more than chance too.
causes as (
    select * exclude (expected) from named
    union all by name
    select *
    from rest
    where
        abs(excess) > 2.5 * sqrt(greatest(churned - excess, 1))
        or (study, period) not in (select (named.study, named.period) from named)
)

select
    study,
    period,
    row_number() over (partition by study, period order by abs(excess) desc, members asc)::integer as rank,
    array_to_string(members, ' and ') as segment,
    cause,
    excess::double as excess_churned,
    customers::bigint as customers_start,
    churned::bigint as churned,
    if(cause = 'rate', churned - excess, null)::double as expected_churned,
    share::double as customer_share,
    recent_share::double as recent_customer_share,
    (all_churned / all_customers)::double as month_churn_rate,
    (all_recent_churned / all_recent_customers)::double as recent_churn_rate,
    all_excess::double as month_excess_churned
from causes
inner join totals using (study, period)
order by study, period, rank
