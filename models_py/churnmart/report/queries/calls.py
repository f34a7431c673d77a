"""Whom to call and to win back, and what campaigns have shown."""

from typing import Any

from churnmart.common.sql import identifier
from churnmart.report.narrowing import latest_features
from churnmart.report.queries.tables import Row, Tables

# A browser sorts and searches this many at once.
MAX_CALLS = 5000
MAX_ATTRIBUTES = 40
FREE = "from call_list anti join busy using (study, customer_id) where study = $study"


def read(tables: Tables) -> dict[str, Any]:
    calls = tables.rows(f"{FREE} order by call_rank limit {MAX_CALLS}")
    return {
        "outlook": _outlook(tables),
        "calls": calls,
        "kept": _kept(tables, calls),
        "attributes": _attributes(tables, [call["customer_id"] for call in calls]),
        "win_back": tables.rows("""
            select *, count(*) over () as total from win_back_list
            where study = $study and return_probability >= 0.01 order by win_back_rank limit 10
        """),
        "campaigns": tables.rows("""
            select *, count(*) over () as total
            from campaign_results where study = $study order by as_of desc, campaign, effect desc, arm limit 20
        """),
        "uplift_curve": tables.rows(
            "from uplift_curve where study = $study order by ranking, share_contacted"
        ),
    }


def _outlook(tables: Tables) -> Row:
    return tables.rows("""
        select
            count(*) filter (busy.study is null) as free,
            count(busy.study) as busy,
            count(*) filter (predicted_churn and busy.study is null) as flagged,
            sum(expected_gain order by customer_id) filter (predicted_churn and busy.study is null) as gain,
            count(*) filter (churned is null) as unlabelled,
            sum(churn_probability order by customer_id) filter (churned is null) as leavers
        from customer_scores left join (select distinct * from busy) as busy using (study, customer_id)
        where study = $study and call_rank is not null
    """)[0]


def _kept(tables: Tables, calls: list[Row]) -> dict[str, str]:
    """Headings by column. Those that other studies keep are null in this one."""
    names = list(calls[0]) if calls else ["customer_id", "churn_probability"]
    kept = names[names.index("customer_id") + 1 : names.index("churn_probability")]
    labels = {row["feature"]: row["label"] for row in tables.rows("from labels")}
    return {
        name: labels.get(name, name)
        for name in kept
        if any(call[name] is not None for call in calls)
    }


def _attributes(tables: Tables, ids: list[str]) -> list[Row]:
    """The columns to narrow the list by, the user's own first, each with its `values` in the order of `ids`."""
    columns = tables.rows(f"""
        select feature, roles.label
        from column_roles as roles
        inner join feature_importance using (study, feature)
        where study = $study
        order by role = 'numeric', source_name is null, adjusted_mutual_information desc, feature
        limit {MAX_ATTRIBUTES}
    """)
    names = "".join(f", {identifier(column['feature'])}" for column in columns)
    rows = tables.rows(
        f"""
        select customer_id::varchar as customer_id {names}
        from ({latest_features(tables.study)}) where customer_id::varchar in (select unnest($ids::varchar[]))
        """,
        ids=ids,
    )
    spellings = tables.spellings()
    by_id = {row["customer_id"]: row for row in rows}
    return [
        column
        | {"spellings": spellings.get(column["feature"], {})}
        | {"values": [by_id.get(key, {}).get(column["feature"]) for key in ids]}
        for column in columns
    ]
