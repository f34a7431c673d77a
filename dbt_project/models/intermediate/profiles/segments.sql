-- One row per study, feature and segment of the labelled rows. A number falls into the bin that the
-- middle of its run of ties falls into, so equal numbers never part.
with labelled as (
    select * exclude (bin_edges), list_sort(list_distinct(bin_edges[feature])) as edges
    from {{ ref('value_counts') }}
    inner join {{ churnmart.study_settings(
        bins='integer', min_segment_rows='integer', bin_edges='map(varchar, double[])'
    ) }} using (study)
    where labelled_rows > 0
),

totals as (
    select
        study,
        feature,
        count(number) as distinct_numbers,
        sum(labelled_rows) filter (number is not null) as number_rows,
        sum(labelled_rows) as feature_rows
    from labelled
    group by study, feature
),

placed as (
    select
        labelled.*,
        case
            when number is null then null
            when edges is not null then len(list_filter(edges, lambda edge: edge < number))
            when distinct_numbers <= bins then count(*) over ascending
            else floor((sum(labelled_rows) over ascending - labelled_rows / 2) * bins / number_rows)
        end as bin,
        case
            when category is null then null
            when labelled_rows < least(min_segment_rows, feature_rows / 100) then '(other)'
            else category
        end as pooled,
        2 * sum(labelled_rows) over ascending >= number_rows as is_upper_half
    from labelled
    inner join totals using (study, feature)
    window ascending as (partition by study, feature order by number rows unbounded preceding)
),

counted as (
    select
        study,
        feature,
        kind,
        bin,
        pooled,
        any_value(edges[bin::integer]) filter (bin > 0) as edge_below,
        any_value(edges[bin::integer + 1]) as edge_above,
        min(number) as lowest,
        max(number) as highest,
        min(number) filter (is_upper_half) as upper_half_from,
        sum(labelled_rows)::bigint as labelled_rows,
        sum(churned_rows)::bigint as churned_rows,
        sum(training_rows)::bigint as training_rows,
        sum(training_churned)::bigint as training_churned,
        sum(last_rows)::bigint as last_rows,
        sum(earlier_rows)::bigint as earlier_rows,
        sum(control_rows)::bigint as control_rows,
        sum(treated_rows)::bigint as treated_rows,
        sum(customer_rows)::bigint as customer_rows
    from placed
    group by all
)

select
    study,
    feature,
    cast(row_number() over (partition by study, feature order by bin, pooled = '(other)', pooled) as integer)
        as segment_order,
    case
        when bin is null then coalesce(pooled, '(missing)')
        else printf('%02d: ', segment_order) || coalesce(
            nullif(concat_ws(
                ', ',
                'over ' || {{ churnmart.show_number('edge_below', 'kind') }},
                'up to ' || {{ churnmart.show_number('edge_above', 'kind') }}
            ), ''),
            {{ churnmart.show_number('lowest', 'kind') }}
            || if(highest > lowest, ' to ' || {{ churnmart.show_number('highest', 'kind') }}, '')
        )
    end as segment,
    bin is null and pooled is null as is_missing,
    counted.* exclude (study, feature, bin, pooled, edge_below, edge_above, upper_half_from),
    min(upper_half_from) over (partition by study, feature) as median
from counted
