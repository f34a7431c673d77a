-- One row per condition that a risk rule may have: a category, or the numbers up to or from a bin, with more churn
-- than the rest on training rows. Each feature gives its two best, one feature speaks for its topic, and a study has
-- 16.
with segments as (
    select
        *,
        sum(training_rows) over whole as all_rows,
        sum(training_churned) over whole / nullif(all_rows, 0) as overall_rate
    from {{ ref('segments') }}
    semi join (select * from {{ ref('column_uses') }} where has_segments) using (study, feature)
    inner join (select study, feature, segment, label, up_to, onwards from {{ ref('words') }})
        using (study, feature, segment)
    window whole as (partition by study, feature)
),

conditions as (
    select
        study,
        feature,
        all_rows,
        overall_rate,
        label,
        segment as category,
        training_rows as size,
        training_churned as hits
    from segments
    where lowest is null and segment != '(other)'
    {% for words, order, end in [('up_to', 'asc', 'highest'), ('onwards', 'desc', 'lowest')] %}
        union all by name
        select
            study,
            feature,
            all_rows,
            overall_rate,
            {{ words }} as label,
            {{ end }},
            sum(training_rows) over so_far as size,
            sum(training_churned) over so_far as hits
        from segments
        where lowest is not null
        window so_far as (partition by study, feature order by lowest {{ order }})
    {% endfor %}
),

scored as (
    select
        *,
        round((hits - size * overall_rate) / sqrt(size * (1 - size / all_rows)), 6) as score,
        coalesce(words.topic, feature) as subject
    from conditions
    left join (select study, feature, topic from {{ ref('words') }} where word is not null) as words
        using (study, feature)
    where size >= 10 and size < all_rows and hits > size * overall_rate
    -- Equal counts are the same customers under another name.
    qualify row_number() over (partition by study, size, hits order by length(label), label) = 1
),

-- A feature's second is at most two thirds, or at least three halves, of its first.
chosen as (
    select *
    from (
        select
            *,
            first(size) over best as best_size,
            row_number() over best as place,
            first(feature) over best as speaker
        from scored
        window best as (partition by study, subject order by score desc, label asc)
    ) as placed
    where feature = speaker and (place = 1 or category is not null or abs(ln(size / best_size)) >= ln(1.5))
    qualify row_number() over (partition by study, subject order by place) <= 2
)

select
    study,
    1 << (row_number() over (partition by study order by score desc, label asc) - 1)::integer as flag,
    feature,
    label,
    category,
    lowest,
    highest
from chosen
qualify row_number() over (partition by study order by score desc, label asc) <= 16
