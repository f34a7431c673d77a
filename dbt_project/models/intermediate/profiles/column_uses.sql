-- One row per study and column, of its features or of its inputs: how it is used, and why not.
with features as (
    select
        study,
        feature,
        kind,
        coalesce(sum(all_rows) filter (category is null and number is null), 0) as missing,
        count(category) + count(number) as distinct_values,
        coalesce(nullif(count(*) filter (labelled_rows > 0), 0), count(*)) as value_count,
        coalesce(sum(all_rows) filter (category is not null), 0) as category_rows
    from {{ ref('value_counts') }}
    group by all
),

-- An experiment's arms are alike in all that was there before the offer. The root of chi-squared stays within 3 of
-- that of its degrees of freedom, but for one time in 50,000.
shares as (
    select
        study,
        feature,
        treated_rows,
        treated_rows + control_rows as size,
        sum(treated_rows) over whole / sum(size) over whole as share
    from {{ ref('segments') }}
    where size >= 20
    window whole as (partition by study, feature)
),

unbalanced as (
    select study, feature, true as differs_by_arm
    from shares
    where share > 0 and share < 1
    group by study, feature
    having sqrt(sum(pow(treated_rows - size * share, 2) / (size * share * (1 - share)))) > sqrt(count(*) - 1) + 3
),

flagged as (
    select
        study,
        feature,
        kind,
        inputs.source_name,
        coalesce(features.missing, inputs.missing) as missing,
        coalesce(features.distinct_values, inputs.distinct_values) as distinct_values,
        coalesce(summary.as_of is not null and inputs.role = 'customers', false)
        and not list_contains({{ churnmart.setting('fixed_attributes', 'varchar[]') }}, feature) as is_undated,
        -- A feature of dated rows is judged by what it sees, and any other by how well it tells.
        case
            when future.feature is not null then 'it changes with what happened after the cutoff'
            when inputs.role = 'customers' or not cast(settings -> '$.outcome.is_dated' as boolean) then leaks.sign
        end as leak_sign,
        leak_sign is not null
        and not list_contains({{ churnmart.setting('allow_leaks', 'varchar[]') }}, feature) as is_leak,
        case
            when kind is null then coalesce(inputs.note, 'an input to the features, not one itself')
            when list_contains({{ churnmart.setting('keep', 'varchar[]') }}, feature) then 'kept for display'
            when list_contains({{ churnmart.setting('exclude', 'varchar[]') }}, feature) then 'excluded by the settings'
            when feature = (settings ->> 'treatment') then 'the arm of the experiment'
            when is_leak then 'gives the answer away: ' || leak_sign
            when
                differs_by_arm and not list_contains({{ churnmart.setting('allow_leaks', 'varchar[]') }}, feature)
                then 'it differs between the arms of the experiment'
            when value_count = 1 then 'the same in every row'
            when features.distinct_values > greatest(50, 0.9 * category_rows) and kind = 'text'
                then 'different in nearly every row, like an identifier'
        end as unusable
    from features
    full join {{ ref('study_columns') }} as inputs using (study, feature)
    left join {{ ref('leaks') }} as leaks using (study, feature)
    left join unbalanced using (study, feature)
    left join {{ ref('future_leaks') }} as future using (study, feature)
    inner join {{ ref('study_summary') }} as summary using (study)
    inner join {{ ref('study_settings') }} using (study)
)

select
    study,
    feature,
    source_name,
    case
        when unusable is not null or is_undated then 'excluded'
        when kind = 'text' then 'categorical'
        else 'numeric'
    end as role,
    coalesce(unusable, if(is_undated, 'describes today, not the past: it segments but does not train', null)) as reason,
    cast(missing as bigint) as missing,
    distinct_values,
    unusable is null as has_segments,
    is_leak
from flagged
