-- One row per study and feature: what it says about churn by itself.
with ranked as (
    select study, feature, summary.labelled_rows as total, summary.churned_rows as churners, summary.churn_rate
    from {{ ref('column_uses') }}
    inner join {{ ref('study_summary') }} as summary using (study)
    where has_segments and total > 0
),

-- Categories count as they are, and numbers by their bins.
cells as (
    select study, feature, labelled_rows as size, churned_rows as hits
    from {{ ref('value_counts') }}
    where kind = 'text' and labelled_rows > 0
    union all
    select study, feature, labelled_rows, churned_rows
    from {{ ref('segments') }}
    where kind != 'text'
),

sizes as (
    select distinct study, size, total, churners, churn_rate
    from cells
    inner join ranked using (study, feature)
),

-- By chance alone, a cell's churners are hypergeometric. Nine deviations cover all that matters.
chances as (
    select
        *,
        ceil(9 * sqrt(size * churn_rate * (1 - churn_rate)) + 10) as reach,
        unnest(generate_series(
            greatest(0, size + churners - total, floor(size * churn_rate - reach))::bigint,
            least(size, churners, ceil(size * churn_rate + reach))::bigint
        )) as hits
    from sizes
),

expected as (
    select
        study,
        size,
        sum(
            exp(
                {{ churnmart.ln_choose('churners', 'hits') }}
                + {{ churnmart.ln_choose('total - churners', 'size - hits') }}
                - {{ churnmart.ln_choose('total', 'size') }}
            ) * {{ churnmart.information('hits', 'size', 'churners', 'total') }}
            order by hits
        ) as by_chance
    from chances
    group by study, size
),

information as (
    select
        study,
        feature,
        {{ churnmart.exact_sum(churnmart.information('hits', 'size', 'churners', 'total'), 18) }}::double as found,
        {{ churnmart.exact_sum('by_chance', 18) }}::double as by_chance
    from cells
    inner join ranked using (study, feature)
    inner join expected using (study, size)
    group by study, feature
),

-- Scaled to the unit interval, numbers of any size sum exactly.
scaled as (
    select
        study,
        feature,
        labelled_rows,
        churned_rows,
        (number - min(number) over whole) / nullif(max(number) over whole - min(number) over whole, 0) as unit
    from {{ ref('value_counts') }}
    where number is not null and labelled_rows > 0
    window whole as (partition by study, feature)
),

moments as (
    select
        study,
        feature,
        sum(labelled_rows)::double as n,
        sum(churned_rows)::double as sum_y,
        {{ churnmart.exact_sum('labelled_rows * unit', 18) }}::double as sum_x,
        {{ churnmart.exact_sum('labelled_rows * unit * unit', 18) }}::double as sum_xx,
        {{ churnmart.exact_sum('churned_rows * unit', 18) }}::double as sum_xy
    from scaled
    group by study, feature
)

select
    study,
    feature,
    greatest(found, 0) as mutual_information,
    greatest(found - by_chance, 0) as adjusted_mutual_information,
    (n * sum_xy - sum_x * sum_y) / nullif(sqrt(greatest(n * sum_xx - sum_x * sum_x, 0) * sum_y * (n - sum_y)), 0)
        as correlation
from information
left join moments using (study, feature)
