"""Who leaves, and why churn moved."""

from typing import Any

from churnmart.report.queries.tables import Row, Tables

LIST_ROWS = 10
CHANGED_MONTHS = 4
TRAITS = 6


def read(tables: Tables) -> dict[str, Any]:
    return {
        "changes": tables.rows(f"""
            from churn_changes where study = $study
            qualify dense_rank() over (order by period desc) <= {CHANGED_MONTHS}
            order by period desc, rank
        """),
        "traits": _traits(tables),
        "rules": tables.rows("from risk_rules where study = $study order by rank"),
        "segments": _segments(tables),
        "drivers": _drivers(tables),
        "stated_reasons": _stated_reasons(tables),
    }


def _traits(tables: Tables) -> list[Row]:
    """The last complete month by the traits with the fewest segments, beside the six months before it."""
    return tables.rows(f"""
        select *, dense_rank() over (order by segments, feature) as place
        from (
            select *, count(*) over (partition by feature) as segments
            from (
                select
                    *,
                    sum(churned) over recent / nullif(sum(customers_start) over recent, 0) as recent_churn_rate
                from segment_movements
                where study = $study and status = 'complete'
                window recent as (
                    partition by feature, segment order by period rows between 6 preceding and 1 preceding
                )
                qualify period = max(period) over () and customers_start > 0
            )
        )
        where segments > 1
        qualify place <= {TRAITS}
            and row_number() over (partition by feature order by customers_start desc, segment) <= 8
        order by place, customers_start desc, segment
    """)


def _segments(tables: Tables) -> list[Row]:
    """By the churners beyond the average that each surely has. Equal counts are the same customers by another name."""
    return tables.rows(f"""
        from (
            select segment_risk.*, topic, churned * (1 - 1 / risk_ratio_low) as surplus
            from segment_risk inner join feature_importance using (study, feature)
            where study = $study and risk_ratio_low > 1
            qualify row_number() over (partition by customers, churned order by feature) = 1
        )
        qualify row_number() over (partition by topic order by surplus desc, feature, segment) = 1
        order by surplus desc, feature
        limit {LIST_ROWS}
    """)


def _drivers(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select
            first(label order by model_importance desc nulls last, adjusted_mutual_information desc, feature) as label,
            count(*) - 1 as alike,
            sum(model_importance order by feature) as share,
            max(adjusted_mutual_information) as information
        from feature_importance
        where study = $study
        group by topic
        having share > 0 or information > 0
        order by share desc nulls last, information desc, topic
        limit {LIST_ROWS}
    """)


def _stated_reasons(tables: Tables) -> list[Row]:
    """Each column has its own list, since each adds up to all churners."""
    return tables.rows(f"""
        select *, count(*) over (partition by feature) as total
        from churn_reasons inner join labels using (study, feature)
        qualify
            row_number() over (partition by feature order by customers desc, reason) <= {LIST_ROWS}
            and dense_rank() over (order by feature) <= 2
        order by total, feature, customers desc, reason
    """)
