-- One row per dated study, combination of traits and trait: its segment, as the user spells it. Past 20 values, the
-- rarer are pooled. Past 10 numbers, they fall into quarters.
with combinations as (
    select study, features, traits, count(*) + sum(new) as size
    from {{ ref('trait_movements') }}
    group by all
),

listed as (
    select study, traits, size, unnest(features) as feature, traits[generate_subscripts(features, 1)] as value
    from combinations
),

usable as (
    select study, feature, kind
    from (select distinct study, feature, kind from {{ ref('value_counts') }})
    semi join (select * from {{ ref('column_uses') }} where has_segments) using (study, feature)
    where kind != 'date' and feature != 'billing_months'
),

valued as (
    select
        study,
        feature,
        value,
        if(kind = 'number' or feature = 'billing_months', try_cast(value as double), null) as number,
        sum(size) as size
    from listed
    left join usable using (study, feature)
    where kind is not null or feature in ('time_as_customer', 'billing_months')
    group by study, feature, value, number
    qualify count(value) over (partition by study, feature) > 1 or feature = 'time_as_customer'
),

banded as (
    select
        *,
        row_number() over (own order by value is null asc, size desc, value asc) > 20 as is_rare,
        if(
            count(number) over own > 10,
            floor(
                4 * (sum(size) over (own order by number) - size / 2) / sum(size) filter (number is not null) over own
            ),
            number
        ) as band
    from valued
    window own as (partition by study, feature)
),

spelt as (select study, name as feature, value, min(spelling) as spelling from {{ ref('spellings') }} group by all),

named as (
    select
        study,
        feature,
        value,
        min(number) over own as lowest,
        max(number) over own as highest,
        case
            when value is null then '(missing)'
            when feature = 'billing_months' and number in (1, 3, 12)
                then map([1, 3, 12], ['monthly', 'quarterly', 'yearly'])[number::integer]
            when feature = 'billing_months' then printf('every %.3g months', number)
            when number is not null
                then
                    {{ churnmart.show_number('lowest', "'number'") }}
                    || if(highest > lowest, ' to ' || {{ churnmart.show_number('highest', "'number'") }}, '')
            when is_rare then '(other)'
            else coalesce(spelling, value)
        end as segment
    from banded
    left join spelt using (study, feature, value)
    window own as (partition by study, feature, band)
)

select
    listed.study,
    listed.traits,
    listed.feature,
    coalesce(words.label, if(listed.feature = 'time_as_customer', 'Time as a customer', listed.feature))
        as feature_label,
    named.segment
from listed
inner join named
    on listed.study = named.study and listed.feature = named.feature and listed.value is not distinct from named.value
left join (select * from {{ ref('words') }} where word is not null) as words
    on listed.study = words.study and listed.feature = words.feature
