-- One row per labelled row that models see, with its fold. Fold 0 is the test. Customers are dealt to folds like
-- cards, churners apart from stayers, so that folds are stratified and no customer is in two.
with sampled as (select * from {{ ref('sampled_rows') }}),

plans as (
    select
        study,
        count(own_fold) > 0 as has_own_folds,
        case
            when count(own_fold) + count(own_is_test) + count(test_cutoff) > 0 then 0
            else test_share
        end as dealt_share,
        validation_share / (1 - greatest(dealt_share, avg(coalesce(own_is_test, false)::integer))) as holdout_share,
        coalesce(folds, if(count(*) > 20000, 3, 5)) as folds,
        count(distinct own_fold) filter (own_is_test is not true) as own_folds
    from sampled
    inner join {{ churnmart.study_settings(
        test_share='decimal(9, 6)', validation_share='decimal(9, 6)', folds='integer'
    ) }} using (study)
    left join {{ ref('forward_folds') }} using (study, as_of)
    group by study, test_share, validation_share, settings.folds
),

customers as (
    select
        study,
        customer_id,
        bool_or(own_is_test) as own_is_test,
        bool_or(churned) as ever_churned,
        min(row_order) as row_order
    from sampled
    group by study, customer_id
),

tested as (
    select
        *,
        row_number() over (partition by study, ever_churned order by row_order) as card,
        coalesce(own_is_test, floor(card * dealt_share) > floor((card - 1) * dealt_share)) as is_test
    from customers
    inner join plans using (study)
),

-- Beside a single validation split or the user's own, three more folds hold out the rows that only
-- train, so that those customers are scored out of sample too.
dealt as (
    select
        study,
        customer_id,
        row_number() over (partition by study, is_test order by ever_churned, row_order) as place,
        case
            when is_test and own_is_test is null then 0
            when has_own_folds then own_folds + 1 + place % 3
            when holdout_share is null then 1 + place % folds
            when floor(place * holdout_share) > floor((place - 1) * holdout_share) then 1
            else 2 + place % 3
        end as dealt_fold,
        case when has_own_folds then own_folds when holdout_share is null then folds else 1 end as validation_folds
    from tested
),

assigned as (
    select
        sampled.*,
        forward.known_on,
        forward.test_cutoff,
        case
            when own_is_test or as_of = forward.test_cutoff then 0
            when own_fold is not null
                then dense_rank() over (partition by study, own_is_test is true order by own_fold)
            when forward.validates_forward then forward.fold
            when coalesce(forward.known_on <= forward.test_cutoff, true) then dealt_fold
        end as fold,
        if(forward.validates_forward, as_of, forward.test_cutoff) as trains_until,
        if(forward.validates_forward, 3, validation_folds) as validation_folds
    from sampled
    inner join dealt using (study, customer_id)
    left join {{ ref('forward_folds') }} as forward using (study, as_of)
)

select
    study,
    customer_id,
    as_of,
    churned,
    row_order,
    cast(fold as integer) as fold,
    case when fold = 0 then 'test' when fold <= validation_folds then 'validation' end as split,
    -- Between the last cutoff that may train and the test lie rows that only the refit learns from.
    coalesce(fold != 0, true) and coalesce(known_on <= test_cutoff, true) as is_training,
    known_on,
    trains_until,
    offer_weight,
    is_thinned,
    -- A log's habits drift, so its rolling cutoffs count half for every two windows of their age.
    offer_weight * if(
        kind = 'events' and len(cutoffs) < 2,
        pow(0.5, (max(as_of) over (partition by study) - as_of) / (2 * (gap_days + horizon_days))),
        1
    ) as weight
from assigned
inner join {{ churnmart.study_settings(kind='text', cutoffs='date[]', gap_days='integer', horizon_days='integer') }}
    using (study)
