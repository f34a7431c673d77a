"""How good the champion is: on the test rows, or on the validation rows where there are none."""

from typing import Any

from matplotlib.axes import Axes

from churnmart.report.charts import AMBER, BLUE, GREY, PALE_BLUE, RED, Chart, new_axes, svg
from churnmart.report.formats import money, number, percent
from churnmart.report.tables import Row, Tables, column

MODELS = 20
POINTS = 200


def read(tables: Tables, study: Row) -> dict[str, Any] | None:
    if study["champion"] is None:
        return None
    has_test = tables.rows("from lift where study = $study and split = 'test' limit 1")
    split = "test" if has_test else "validation"

    def rows(table: str, order: str) -> list[Row]:
        query = f"from {table} where study = $study and model = $model and split = $split"
        return tables.rows(f"{query} order by {order}", model=study["champion"], split=split)

    folds, deciles = rows("confusion_matrix", "fold"), rows("lift", "decile")
    cells = ["true_positives", "false_positives", "false_negatives", "true_negatives"]
    steps = rows("threshold_metrics", "threshold desc")
    # A slice that holds the last step at or above the threshold, or nothing if nobody is flagged.
    chosen = [step for step in steps if step["threshold"] >= study["threshold"]][-1:]
    earned = [row["value"] for row in rows("model_metrics", "fold") if row["metric"] == "profit"]
    steps = [*steps[: -1 : 1 + len(steps) // POINTS], steps[-1]]
    return {
        "split": split,
        "leaderboard": tables.rows(f"""
            select *, count(*) over () as total
            from leaderboard where study = $study order by rank limit {MODELS}
        """),
        "top_tenth": deciles[0],
        "confusion": {cell: sum(fold[cell] for fold in folds) for cell in cells},
        "charts": [
            _roc(steps, chosen),
            _precision_recall(steps, chosen),
            _calibration(rows("calibration", "bin")),
            _lift(deciles),
            _profit(steps, chosen, sum(earned), study) if earned else _trade_off(steps),
        ],
    }


def _roc(steps: list[Row], chosen: list[Row]) -> Chart:
    axes = _unit_square()
    _guide(axes, [0, 1])
    axes.plot([0, *column(steps, "false_positive_rate")], [0, *column(steps, "recall")], color=BLUE)
    legend = {"Model": BLUE, "Guessing": GREY} | _mark(
        axes, chosen, "false_positive_rate", "recall"
    )
    note = "The share of churners caught, against the share of stayers flagged by mistake."
    return Chart("ROC curve", note, svg(axes), legend, "False positive rate")


def _precision_recall(steps: list[Row], chosen: list[Row]) -> Chart:
    axes = _unit_square()
    _guide(axes, [steps[-1]["precision"]] * 2)
    axes.plot(column(steps, "recall"), column(steps, "precision"), color=BLUE)
    legend = {"Model": BLUE, "Guessing": GREY} | _mark(axes, chosen, "recall", "precision")
    note = "The share of flagged customers who churned, against the share of churners caught."
    return Chart("Precision and recall", note, svg(axes), legend, "Recall")


def _calibration(bins: list[Row]) -> Chart:
    axes, predicted = _unit_square(), column(bins, "mean_probability")
    _guide(axes, [0, 1])
    low, high = column(bins, "churn_rate_low"), column(bins, "churn_rate_high")
    axes.vlines(predicted, low, high, color=PALE_BLUE)
    axes.plot(predicted, column(bins, "churn_rate"), "o", color=BLUE, markersize=4, clip_on=False)
    note = "The churn that followed each level of predicted risk, with 95% intervals."
    legend = {"Observed": BLUE, "Perfect": GREY}
    return Chart("Calibration", note, svg(axes), legend, "Predicted probability")


def _lift(deciles: list[Row]) -> Chart:
    axes, places = new_axes(), column(deciles, "decile")
    axes.bar(places, [decile["lift"] or 0 for decile in deciles], color=BLUE, width=0.7)
    axes.axhline(1, color=GREY, linestyle="--", linewidth=1)
    axes.set_xticks(places)
    axes.yaxis.set_major_formatter("{x:g}\N{MULTIPLICATION SIGN}")
    note = (
        f"The riskiest tenth churned at {number(deciles[0]['lift'], 1)} times the average rate "
        f"and held {percent(deciles[0]['cumulative_recall'], 0)} of the churners."
    )
    legend = {"Model": BLUE, "Average": GREY}
    return Chart("Lift", note, svg(axes), legend, "Tenth of the rows, riskiest first")


def _profit(steps: list[Row], chosen: list[Row], earned: float, study: Row) -> Chart:
    axes = new_axes()
    axes.axhline(0, color=GREY, linestyle="--", linewidth=1)
    axes.plot([0, *column(steps, "contacted")], [0, *column(steps, "profit")], color=BLUE)
    legend = {"Profit": BLUE, "Break-even": GREY} | _mark(axes, chosen, "contacted", "profit")
    rule = "by expected gain" if study["threshold_rule"] == "profit" else "from the threshold up"
    note = f"Calling {rule} would have earned {money(earned)}. The curve calls by risk alone."
    if study["label_period_days"] is None:
        note += " The period is unknown."
    return Chart("Profit of the offer", note, svg(axes), legend, "Offers made, riskiest first")


def _trade_off(steps: list[Row]) -> Chart:
    axes, legend = _unit_square(), {"Precision": BLUE, "Recall": AMBER}
    for name, colour in legend.items():
        axes.plot(column(steps, "threshold"), column(steps, name.lower()), color=colour)
    note = "A higher threshold flags fewer. A profit curve needs customer values and an offer."
    return Chart("Choice of threshold", note, svg(axes), legend, "Threshold")


def _unit_square() -> Axes:
    axes = new_axes(x_percent=True, y_percent=True)
    axes.set(xlim=(0, 1), ylim=(0, 1.01))
    return axes


def _guide(axes: Axes, heights: list[float]) -> None:
    axes.plot([0, 1], heights, color=GREY, linestyle="--", linewidth=1)


def _mark(axes: Axes, chosen: list[Row], x: str, y: str) -> dict[str, str]:
    # With one class, a rate has no denominator.
    if not chosen or None in (chosen[0][x], chosen[0][y]):
        return {}
    axes.plot(chosen[0][x], chosen[0][y], "o", color=RED, markeredgecolor="white", clip_on=False)
    return {"At the threshold": RED}
