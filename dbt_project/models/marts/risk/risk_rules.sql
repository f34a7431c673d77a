-- One row per study and rule of up to three conditions. Each is the one that stands out most among the training rows
-- that the earlier ones leave, and a third of its churners must be new. It is kept if those new rows churn more in
-- the held-out rows too.
{% set rounds = 5 %}

with conditions as (select * from {{ ref('rule_conditions') }}),

labelled as (
    select
        study,
        customer_id,
        as_of,
        churned,
        row_order,
        coalesce(fold = min(fold) over (partition by study), false) as is_held_out,
        count(*) over (partition by study, customer_id) as customer_rows
    from {{ ref('splits') }}
),

listed as (
    {% call(study) churnmart.each_study() %}
        select * from ({{ churnmart.feature_values(study, 'labelled', ['row_order']) }})
    {% endcall %}
),

met as (
    select study, row_order, bit_or(flag) as flags
    from listed
    inner join conditions using (study, feature)
    where
        if(
            conditions.category is null,
            number >= coalesce(lowest, '-inf') and number <= coalesce(highest, 'inf'),
            conditions.category = coalesce(listed.category, if(number is null, '(missing)', null))
        )
    group by study, row_order
),

cells_0 as materialized (
    select
        study,
        coalesce(flags, 0) as flags,
        count(*) filter (not is_held_out) as size,
        count(*) filter (not is_held_out and churned) as hits,
        count(*) filter (is_held_out) as held_size,
        count(*) filter (is_held_out and churned) as held_hits,
        sum(customer_rows) as repeats
    from labelled
    left join met using (study, row_order)
    group by all
),

totals as (
    select
        study,
        sum(hits + held_hits) as all_churned,
        all_churned / sum(size + held_size) as overall_rate,
        sum(hits) / sum(size) as training_rate,
        sum(held_hits) / sum(held_size) as held_rate
    from cells_0
    group by study
),

combinations as materialized (
    select study, wanted, sum(columns('size|hits|repeats'))
    from (
        select distinct study, one.flag | two.flag | three.flag as wanted
        from conditions as one
        inner join conditions as two using (study)
        inner join conditions as three using (study)
        where one.flag <= two.flag and two.flag <= three.flag
    ) as masks
    inner join cells_0 using (study)
    where flags & wanted = wanted
    group by study, wanted
),

-- A condition that leaves nine in ten of the others' rows only restates them.
rules as materialized (
    select *
    from combinations
    where not exists (
        select 1
        from conditions
        inner join combinations as shorter using (study)
        where
            shorter.study = combinations.study and combinations.wanted - conditions.flag = shorter.wanted
            and combinations.wanted & conditions.flag > 0 and combinations.size > 0.9 * shorter.size
    )
),

-- The linter loses count of the indents of a loop that follows a call block.
-- noqa: disable=LT02
-- A power of 0.5 would find the surest rule, which is a broad one. A further condition must add 3%.
{% for round in range(1, rounds + 1) %}
    best_{{ round }} as materialized (
        select
            study,
            wanted,
            {{ round }} as place,
            sum(remaining.size) as new_size,
            sum(remaining.hits) as new_hits,
            sum(remaining.held_size) as new_held_size,
            sum(remaining.held_hits) as new_held_hits,
            (new_hits - new_size * training_rate) / pow(new_size, 0.65) / pow(1.03, bit_count(wanted)) as score
        from rules
        inner join cells_{{ round - 1 }} as remaining using (study)
        inner join totals using (study)
        where flags & wanted = wanted
        group by study, wanted, training_rate, rules.hits
        having new_size >= 20 and 3 * new_hits >= rules.hits and score > 0
        qualify row_number() over (partition by study order by score desc, wanted asc) = 1
    ),

    cells_{{ round }} as materialized (
        select remaining.*
        from cells_{{ round - 1 }} as remaining
        inner join best_{{ round }} using (study)
        where flags & wanted != wanted
    ),
{% endfor %}

found as (
    {% for round in range(1, rounds + 1) %}
        select * from best_{{ round }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Each rule gets a test at the 5% level.
confirmed as (
    select
        *,
        size + held_size as customers,
        hits + held_hits as churned,
        churned / customers as churn_rate,
        pow(customers, 2) / repeats as effective_rows,
        row_number() over (partition by study order by place)::integer as rank
    from found
    inner join rules using (study, wanted)
    inner join totals using (study)
    where new_held_hits - new_held_size * held_rate > 1.645 * sqrt(new_held_size * held_rate * (1 - held_rate))
),

firsts as (
    select study, min(rank) as rank, hits + held_hits as new_churned
    from cells_0
    inner join (select study, rank, wanted from confirmed) as kept using (study)
    where flags & wanted = wanted
    group by study, flags, new_churned
),

gains as (select study, rank, sum(new_churned) as new_churned from firsts group by study, rank)

select
    study,
    rank,
    (
        select string_agg(label, ' and ' order by flag)
        from conditions
        where conditions.study = confirmed.study and conditions.flag & confirmed.wanted > 0
    ) as rule,
    customers::bigint as customers,
    churned::bigint as churned,
    churn_rate,
    churn_rate - overall_rate as diff,
    churn_rate / overall_rate as risk_ratio,
    {{ churnmart.wilson('churn_rate', 'effective_rows', -1) }} / overall_rate as risk_ratio_low,
    {{ churnmart.wilson('churn_rate', 'effective_rows', 1) }} / overall_rate as risk_ratio_high,
    held_hits / held_size as held_out_churn_rate,
    sum(new_churned) over (partition by study order by rank) / all_churned as cumulative_churned_share,
    summary.churn_period,
    summary.sampled_share
from confirmed
inner join gains using (study, rank)
inner join (select study, churn_period, sampled_share from {{ ref('study_summary') }}) as summary using (study)
order by study, rank
