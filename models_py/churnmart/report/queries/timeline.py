"""Churn and revenue month by month, how long customers stay, and what is forecast."""

from typing import Any

from churnmart.report.queries.tables import Row, Tables

MONTHS = 36
COHORTS = 12
CURVES = 5
POINTS = 60
# The end of a curve that rests on fewer is mostly chance.
MIN_AT_RISK = 20


def read(tables: Tables) -> dict[str, Any]:
    months = tables.rows(f"""
        select
            *,
            sum(churned) filter (churn_rate is not null) over recent
            / sum(customers_start) filter (churn_rate is not null) over recent as recent_churn_rate,
            count(churn_rate) over recent as recent_months,
            if(lag(status) over (order by period) != 'partial', lag(revenue) over (order by period), null)
                as last_revenue
        from churn_by_period where study = $study
        window recent as (order by period rows between 6 preceding and 1 preceding)
        order by period desc limit {MONTHS}
    """)
    money = tables.rows(
        f"from mrr_movements where study = $study order by period desc limit {MONTHS}"
    )
    month, month_money = (
        next((row for row in rows if row["status"] == "complete"), None) for rows in (months, money)
    )
    return {
        "months": months[::-1] if month else [],
        "money": money[::-1] if month_money else [],
        "month": month,
        "month_money": month_money,
        "cohorts": tables.rows(f"""
            select
                cohort, cohort_size, is_warm_up, count(active_share) > 0 as is_activity,
                map(list(age_months), list(coalesce(active_share, retention))) as shares
            from cohort_retention
            where study = $study and age_months <= {COHORTS}
            group by cohort, cohort_size, is_warm_up
            qualify row_number() over (order by cohort desc) <= {COHORTS}
            order by cohort
        """),
        "survival": [
            curves
            for feature in _survival_features(tables)
            if (curves := _curves(tables, feature))["points"]
        ],
        "forecasts": tables.rows("from forecast_totals where study = $study order by days"),
        "past_forecasts": tables.rows("""
            from forecast_history where study = $study and leavers is not null
            order by as_of + days desc, days desc limit 5
        """),
    }


def _survival_features(tables: Tables) -> list[Row]:
    return tables.rows("""
        select
            feature,
            coalesce(any_value(labels.label), replace(feature, '_', ' ')) as label,
            any_value(unit) as unit,
            any_value((select units.label from labels as units where units.feature = unit)) as unit_label,
            count(distinct segment) as segments
        from survival_curves
        left join labels using (study, feature)
        left join feature_importance using (study, feature)
        where study = $study
        group by feature
        having segments > 1 or feature = '(all)'
        order by feature != '(all)', max(adjusted_mutual_information) desc nulls last, feature
        limit 3
    """)


def _curves(tables: Tables, feature: Row) -> Row:
    """The largest segments' curves, each thinned to its last step in every slice of time."""
    points = tables.rows(
        f"""
        from (
            select
                *,
                max(at_risk) over (partition by segment) as size,
                max(duration) filter (at_risk >= {MIN_AT_RISK}) over (partition by segment) as last_sure,
                ceil({POINTS} * duration / nullif(max(duration) over (), 0)) as slice
            from survival_curves
            where study = $study and feature = $feature
        )
        where duration <= last_sure
        qualify
            dense_rank() over (order by size desc, segment) <= {CURVES}
            and duration = max(duration) over (partition by segment, slice)
        order by segment, duration
        """,
        feature=feature["feature"],
    )
    return feature | {"points": points, "spellings": tables.spellings().get(feature["feature"], {})}
