-- One row per dated study and labelled cutoff, where history allows a forward split. The latest
-- cutoff is the test. Up to three others validate: their own outcomes were known by the test,
-- and enough outcomes were known by them to train on. One is enough where the test has many rows.
{% set many_rows = 5000 %}

with cutoffs as (
    select
        study,
        as_of,
        as_of + gap_days + horizon_days + grace_days as known_on,
        count(*) filter (churned) as churners,
        count(*) filter (not churned) as stayers,
        max(as_of) over (partition by study) as test_cutoff,
        if(first(count(*)) over (partition by study order by as_of desc) < {{ many_rows }}, 3, 1) as wanted_folds
    from {{ ref('study_rows') }}
    inner join {{ churnmart.study_settings(gap_days='integer', horizon_days='integer', grace_days='integer') }}
        using (study)
    where as_of is not null and churned is not null
    group by study, as_of, known_on
    having count(own_fold) + count(own_is_test) = 0
),

judged as (
    select
        cutoffs.study,
        cutoffs.as_of,
        cutoffs.known_on,
        cutoffs.test_cutoff,
        cutoffs.wanted_folds,
        coalesce(least(sum(earlier.churners), sum(earlier.stayers)), 0) >= 10 as can_train,
        can_train and cutoffs.known_on <= cutoffs.test_cutoff
        and least(cutoffs.churners, cutoffs.stayers) > 0 as can_validate
    from cutoffs
    left join cutoffs as earlier on cutoffs.study = earlier.study and cutoffs.as_of >= earlier.known_on
    group by
        cutoffs.study, cutoffs.as_of, cutoffs.known_on, cutoffs.test_cutoff, cutoffs.wanted_folds,
        cutoffs.churners, cutoffs.stayers
),

validating as (
    select
        *,
        can_validate
        and count_if(can_validate) over (partition by study order by as_of desc) <= wanted_folds as validates
    from judged
    qualify bool_or(can_train) over (partition by study)
)

select
    study,
    as_of,
    known_on,
    test_cutoff,
    cast(case when validates then count_if(validates) over (partition by study order by as_of) end as integer) as fold,
    bool_or(validates) over (partition by study) as validates_forward
from validating
