-- One row per labelled row that models see. Fold 0 is the test. Customers are dealt to folds like
-- cards, churners apart from stayers, so that folds are stratified and no customer is in two.
{% set rows_a_stride = 60000 %}

with labelled as (select * from {{ ref('study_rows') }} where churned is not null),

untreated as ({{ churnmart.without_offers('labelled') }}),

-- A log's rolling cutoffs overlap, so more customers teach more than more cutoffs do. In a large log, each
-- customer keeps every second or third, and all keep those that judge the models.
steps as (
    select
        study,
        as_of,
        row_number() over (partition by study order by as_of desc) - 1 as steps_back,
        least(3, ceil(sum(count(*)) over (partition by study) / {{ rows_a_stride }})) as stride
    from labelled
    inner join {{ churnmart.study_settings(kind='text', cutoffs='date[]', sample_past='boolean') }} using (study)
    where kind = 'events' and len(cutoffs) < 2 and sample_past
    group by study, as_of
),

thinned as (
    select untreated.*, coalesce(stride > 1, false) as is_thinned
    from untreated
    left join steps using (study, as_of)
    left join {{ ref('forward_folds') }} as forward using (study, as_of)
    where coalesce(steps_back = 0 or forward.fold is not null or (shuffle_key % 6 + steps_back) % stride = 0, true)
),

sampled as (
    {% call(study) churnmart.each_study() %}
        select *, row_number() over (order by shuffle_key, customer_id, as_of) as row_order
        from (
            select * exclude (study) from thinned
            where study = '{{ study }}'
            order by shuffle_key, customer_id, as_of
            limit {{ churnmart.settings(study).max_training_rows }}
        )
    {% endcall %}
),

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
