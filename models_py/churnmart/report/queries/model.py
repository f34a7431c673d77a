"""How good the champion is, on the test rows or else the validation rows, and how the data was read."""

from typing import Any

from churnmart.report.queries.tables import Row, Tables

MODELS = 20
POINTS = 200
ISSUES = 10
COLUMNS = 60


def read(tables: Tables, study: Row) -> dict[str, Any]:
    return {
        "model": study["champion"] and _champion(tables, study),
        "checks": tables.rows(
            "from model_checks where study = $study order by status != 'fail', check_name"
        ),
        "issues": tables.rows(f"""
            select *, count(*) over () as total
            from data_issues where study = $study
            order by issue = 'blank', row_count desc, source_name, issue
            limit {ISSUES}
        """),
        "columns": tables.rows(f"""
            select *, count(*) over () as total, count(*) filter (role != 'excluded') over () as used
            from column_roles where study = $study
            order by is_leak desc, role != 'excluded', feature
            limit {COLUMNS}
        """),
    }


def _champion(tables: Tables, study: Row) -> dict[str, Any]:
    has_test = tables.rows("from lift where study = $study and split = 'test' limit 1")
    split = "test" if has_test else "validation"

    def rows(table: str, order: str) -> list[Row]:
        query = f"from {table} where study = $study and model = $model and split = $split"
        return tables.rows(f"{query} order by {order}", model=study["champion"], split=split)

    folds, deciles = rows("confusion_matrix", "fold"), rows("lift", "decile")
    cells = ["true_positives", "false_positives", "false_negatives", "true_negatives"]
    steps = rows("threshold_metrics", "threshold desc")
    earned = [row["value"] for row in rows("model_metrics", "fold") if row["metric"] == "profit"]
    customers = sum(decile["customers"] for decile in deciles)
    return {
        "split": split,
        "leaderboard": tables.rows(f"""
            select *, count(*) over () as total
            from leaderboard where study = $study order by rank limit {MODELS}
        """),
        "deciles": deciles,
        "customers": customers,
        "churn_rate": sum(decile["churned"] for decile in deciles) / customers,
        "confusion": {cell: sum(fold[cell] for fold in folds) for cell in cells},
        "steps": [*steps[: -1 : 1 + len(steps) // POINTS], steps[-1]],
        # The last step at or above the threshold, or nothing if nobody is flagged.
        "chosen": [step for step in steps if step["threshold"] >= study["threshold"]][-1:],
        "calibration": rows("calibration", "bin"),
        "earned": sum(earned) if earned else None,
    }
