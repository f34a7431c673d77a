-- One row per study and feature: the population stability index of today's customers against the
-- rows that the model learned from, in a dated study those of its last cutoff. Today's are those still to
-- be labelled, or else all. What chance explains is no drift, and neither is what time brought before.
with trained as (
    select * exclude (task, model_id)
    from {{ ref('fit_profiles') }}
    where task = 'churn'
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

counts as (
    select
        study,
        feature,
        segment,
        coalesce(today_rows, 0) as in_today,
        coalesce(last_rows, 0) as in_last,
        coalesce(earlier_rows, 0) as in_earlier,
        sum(labelled_rows) over whole as all_labelled,
        sum(today_rows) over whole as all_today,
        sum(last_rows) over whole as all_last,
        nullif(sum(earlier_rows) over whole, 0) as all_earlier
    from trained
    full join placed using (study, feature, segment)
    window whole as (partition by study, feature)
),

-- Between two samples of one population, the index is chi-squared over their sizes. The root of
-- chi-squared stays within 2.3 of that of its degrees of freedom, but for one time in a thousand.
measured as (
    select
        study,
        feature,
        all_labelled,
        all_today,
        sum({{ churnmart.stability('in_today', 'all_today', 'in_last', 'all_last') }} order by segment) as psi,
        sum({{ churnmart.stability('in_last', 'all_last', 'in_earlier', 'all_earlier') }} order by segment)
        filter (all_earlier > 0) as earlier_psi,
        pow(sqrt(count(*) filter (in_today + in_last > 0) - 1) + 2.3, 2) * (1 / all_today + 1 / all_last) as chance_psi,
        pow(greatest(0, sqrt(psi) - sqrt(coalesce(earlier_psi, 0))), 2) as excess
    from counts
    where all_today > 0
    group by study, feature, all_labelled, all_today, all_last, all_earlier
)

select
    study,
    feature,
    psi,
    case
        when psi < chance_psi or excess < 0.1 then 'stable'
        when summary.as_of is not null and earlier_psi is null then 'unknown'
        when excess < 0.25 then 'moved'
        else 'drifted'
    end as status,
    all_labelled::bigint as training_rows,
    all_today::bigint as current_rows,
    chance_psi,
    earlier_psi
from measured
inner join {{ ref('study_summary') }} as summary using (study)
order by study asc, psi desc, feature asc
