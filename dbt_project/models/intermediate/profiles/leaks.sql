-- One row per study and feature that gives the answer away, judged on training rows alone.
-- No AUC threshold tells a leak from a strong predictor; docs/method.md gives the signs.
with segments as (
    select
        *,
        training_churned as churners,
        training_rows - training_churned as stayers,
        sum(stayers) over (
            partition by study, feature order by churners / training_rows, segment_order
        ) - stayers / 2 as stayers_below
    from {{ ref('segments') }}
    where training_rows > 0
),

by_segment as (
    select
        study,
        feature,
        sum(churners) as all_churners,
        sum(stayers) as all_stayers,
        sum(churners * stayers_below) / nullif(all_churners * all_stayers, 0) as auc,
        coalesce(sum(churners) filter (is_missing), 0) as empty_churners,
        coalesce(sum(stayers) filter (is_missing), 0) as empty_stayers,
        sum(churners) filter (lowest is null and stayers = 0 and churners >= 10) as pure_churners,
        sum(stayers) filter (lowest is null and churners = 0 and stayers >= 10) as pure_stayers,
        bool_and(lowest is not null or is_missing or training_rows >= 10 or segment = '(other)') as has_no_tiny_segments
    from segments
    group by study, feature
),

ranges as (
    select
        study,
        feature,
        min(number) filter (training_churned > 0) as churners_from,
        max(number) filter (training_churned > 0) as churners_to,
        min(number) filter (training_rows > training_churned) as stayers_from,
        max(number) filter (training_rows > training_churned) as stayers_to,
        -- Where a column does not apply, it holds a blank, `none` or 0: the stayers' commonest value.
        max(training_rows - training_churned) as default_stayers,
        arg_max(training_churned, (training_rows - training_churned, training_churned)) as default_churners
    from {{ ref('value_counts') }}
    group by study, feature
),

tails as (
    select
        study,
        feature,
        sum(training_rows) filter (number not between stayers_from and stayers_to) as tail_churners,
        sum(training_rows) filter (number not between churners_from and churners_to) as tail_stayers
    from {{ ref('value_counts') }}
    inner join ranges using (study, feature)
    group by study, feature
),

judged as (
    select
        study,
        feature,
        all_churners - default_churners as filled_churners,
        all_stayers - default_stayers as filled_stayers,
        filled_churners >= greatest(6, 0.1 * all_churners)
        and filled_stayers <= 0.02 * least(filled_churners, all_stayers) as is_filled_for_churners,
        case
            when is_filled_for_churners then 'it is filled only for customers who churned'
            when
                empty_churners >= greatest(10, 0.25 * all_churners)
                and empty_stayers <= 0.02 * least(empty_churners, all_stayers)
                then 'it is empty only for customers who churned'
            when has_no_tiny_segments and auc >= if(least(all_churners, all_stayers) >= 30, 0.97, 0.9999)
                then 'alone, it tells churners from the others almost without fail'
            -- In a small class, a quarter can be pure by chance.
            when
                coalesce(pure_churners, 0) + coalesce(tail_churners, 0)
                >= greatest(20, 0.25 * all_churners, least(200, 0.5 * all_churners))
                and coalesce(pure_stayers, 0) + coalesce(tail_stayers, 0)
                >= greatest(20, 0.25 * all_stayers, least(200, 0.5 * all_stayers))
                then 'many of its values occur only with churners, and many never do'
        end as sign
    from by_segment
    inner join ranges using (study, feature)
    inner join tails using (study, feature)
    where least(all_churners, all_stayers) >= 5
)

select study, feature, is_filled_for_churners, sign
from judged
where sign is not null
