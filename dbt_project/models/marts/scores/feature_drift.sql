-- One row per study and feature: the population stability index of today's customers against the
-- rows that the model learned from. Today's are those still to be labelled, or else all.
with trained as (
    select study, unnest(profile, max_depth := 2)
    from {{ ref('fits') }}
),

bins as (
    select
        *,
        if(row_number() over ascending = 1, '-inf'::double, lowest) as bin_from,
        coalesce(lead(lowest) over ascending, 'inf'::double) as bin_until
    from trained
    where lowest is not null
    window ascending as (partition by study, feature order by lowest)
),

today as (
    select
        study,
        feature,
        category,
        number,
        if(sum(open_rows) over (partition by study, feature) > 0, open_rows, latest_rows) as today_rows
    from {{ ref('value_counts') }}
    semi join trained using (study, feature)
),

placed as (
    select
        today.study,
        today.feature,
        case
            when today.category is null and today.number is null then '(missing)'
            else coalesce(bins.segment, trained.segment, '(other)')
        end as segment,
        sum(today.today_rows) as today_rows
    from today
    left join trained
        on today.study = trained.study and today.feature = trained.feature and today.category = trained.segment
    left join bins
        on
            today.study = bins.study
            and today.feature = bins.feature
            and today.number >= bins.bin_from
            and today.number < bins.bin_until
    where today.today_rows > 0
    group by all
),

-- A floor keeps a segment that is empty on one side from making the index infinite.
shares as (
    select
        study,
        feature,
        segment,
        sum(labelled_rows) over whole as all_training,
        sum(today_rows) over whole as all_today,
        greatest(coalesce(labelled_rows, 0) / all_training, 1e-4) as training_share,
        greatest(coalesce(today_rows, 0) / all_today, 1e-4) as today_share
    from trained
    full join placed using (study, feature, segment)
    window whole as (partition by study, feature)
)

select
    study,
    feature,
    sum((today_share - training_share) * ln(today_share / training_share) order by segment) as psi,
    case when psi < 0.1 then 'stable' when psi < 0.25 then 'moved' else 'drifted' end as status,
    all_training::bigint as training_rows,
    all_today::bigint as current_rows
from shares
where all_today > 0
group by study, feature, all_training, all_today
order by study asc, psi desc, feature asc
