"""The page's charts, drawn from the rows that `queries` read."""

from typing import Any

from churnmart.report.charts import figure, months, quality, survival


def draw(study: dict[str, Any]) -> dict[str, list[figure.Chart]]:
    with figure.style():
        return {
            "lifecycle_charts": months.charts(study)
            + [survival.chart(curves) for curves in study["survival"]],
            "model_charts": quality.charts(study["model"], study) if study["model"] else [],
            "uplift_charts": [quality.uplift(study["uplift_curve"])]
            if study["ranks_by_uplift"]
            else [],
        }
