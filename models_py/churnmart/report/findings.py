"""Who leaves and whom to call. Every list has a limit, so the file stays small at any size."""

from typing import Any

from churnmart.report.tables import Row, Tables

KEPT_COLUMNS = 5
LIST_ROWS = 10
COLUMNS = 60


def read(tables: Tables) -> dict[str, Any]:
    calls = _calls(tables)
    return tables.rows("from studies where study = $study")[0] | {
        "checks": tables.rows(
            "from model_checks where study = $study order by status != 'fail', check_name"
        ),
        "outlook": _outlook(tables),
        "segments": _segments(tables),
        "drivers": _drivers(tables),
        "stated_reasons": _stated_reasons(tables),
        "calls": [{"is_value_typical": False} | call for call in calls],
        "kept": _kept_columns(tables, calls),
        "reasons": _reasons(tables),
        "issues": _issues(tables),
        "columns": _columns(tables),
    }


def _outlook(tables: Tables) -> Row:
    return tables.rows("""
        select
            count(*) as scored,
            count(*) filter (predicted_churn) as flagged,
            sum(churn_probability) as churners,
            sum(value_at_risk) as value_at_risk,
            count(expected_gain) > 0 as has_offer
        from call_list where study = $study
    """)[0]


def _segments(tables: Tables) -> list[Row]:
    # Ranking by the interval's lower end keeps a handful of unlucky customers from leading.
    return tables.rows(f"""
        select
            *,
            if(
                starts_with(segment, printf('%02d: ', segment_order)),
                regexp_replace(segment, '^[0-9]+: ', ''), segment
            ) as name
        from segment_risk inner join labels using (study, feature)
        where risk_ratio > 1
        qualify
            row_number() over (partition by feature order by risk_ratio_low desc, segment) <= 2
        order by risk_ratio_low desc, feature, segment_order
        limit {LIST_ROWS}
    """)


def _drivers(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select label, model_importance, greatest(adjusted_mutual_information, 0) as information
        from feature_importance inner join labels using (study, feature)
        where model_importance > 0 or adjusted_mutual_information > 0
        order by model_importance desc nulls last, information desc, feature
        limit {LIST_ROWS}
    """)


def _stated_reasons(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select *, count(*) over () as total
        from churn_reasons inner join labels using (study, feature)
        order by customers desc, feature, reason
        limit {LIST_ROWS}
    """)


def _calls(tables: Tables) -> list[Row]:
    return tables.rows(
        f"from call_list where study = $study and call_rank <= {LIST_ROWS} order by call_rank"
    )


def _kept_columns(tables: Tables, calls: list[Row]) -> dict[str, str]:
    """Headings by column. Those that other studies keep are null in this one."""
    if not calls:
        return {}
    names = list(calls[0])
    kept = names[names.index("customer_id") + 1 : names.index("churn_probability")]
    filled = [name for name in kept if any(call[name] is not None for call in calls)]
    labels = {row["feature"]: row["label"] for row in tables.rows("from labels")}
    return {name: labels.get(name, name) for name in filled[:KEPT_COLUMNS]}


def _reasons(tables: Tables) -> dict[str, list[Row]]:
    # The call list's own reasons are finished text, without the user's spelling of the column.
    rows = tables.rows(f"""
        select customer_id, list(struct_pack(label, value) order by rank) as reasons
        from score_reasons
        inner join labels using (study, feature)
        semi join (from call_list where call_rank <= {LIST_ROWS}) using (study, customer_id)
        where contribution > 0 and rank <= 3
        group by customer_id
    """)
    return {row["customer_id"]: row["reasons"] for row in rows}


def _issues(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select *, count(*) over () as total
        from data_issues where study = $study
        order by issue = 'blank', row_count desc, source_name, issue
        limit {LIST_ROWS}
    """)


def _columns(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select *, count(*) over () as total, count(*) filter (role != 'excluded') over () as used
        from column_roles inner join labels using (study, feature)
        order by is_leak desc, role != 'excluded', feature
        limit {COLUMNS}
    """)
