"""How well the champion and the uplift model rank."""

from itertools import groupby
from typing import Any

from matplotlib.axes import Axes

from churnmart.report.charts.figure import (
    AMBER,
    BLUE,
    GREY,
    PALE_BLUE,
    RED,
    Chart,
    column,
    new_axes,
)
from churnmart.report.formats import money, number, percent, period
from churnmart.report.queries.tables import Row


def charts(model: dict[str, Any], study: Row) -> list[Chart]:
    steps, chosen = model["steps"], model["chosen"]
    return [
        _lift(model["deciles"], study),
        _calibration(model["calibration"]),
        _roc(steps, chosen),
        _precision_recall(steps, chosen),
        _trade_off(steps)
        if model["earned"] is None
        else _profit(steps, chosen, model["earned"], study),
    ]


def uplift(points: list[Row]) -> Chart:
    axes, colours = new_axes(x_percent=True), {"random": GREY, "risk": AMBER, "uplift": BLUE}
    tips: dict[float, str] = {}
    for ranking, group in groupby(points, lambda point: point["ranking"]):
        curve = list(group)
        axes.plot(
            [0, *column(curve, "share_contacted")],
            [0, *column(curve, "customers_saved")],
            color=colours[ranking],
        )
        for point in curve:
            share = point["share_contacted"]
            tips[share] = (
                tips.get(share, f"Top {percent(share, 0)}")
                + f", {ranking} {number(point['customers_saved'])}"
            )
    legend = {"By uplift": BLUE, "By risk": AMBER, "At random": GREY}
    note = "Had the offer gone to the top of each ranking, on customers that the model did not learn from."
    return Chart("Customers saved", note, axes, legend, tips, "Share contacted")


def _at_thresholds(steps: list[Row], x: str) -> dict[float, str]:
    return {
        step[x]: f"From {percent(step['threshold'])}: {number(step['contacted'])} flagged, "
        f"of whom {percent(step['precision'], 0)} left; {percent(step['recall'], 0)} of the leavers"
        + ("" if step["profit"] is None else f"; profit {money(step['profit'])}")
        for step in steps
    }


def _roc(steps: list[Row], chosen: list[Row]) -> Chart:
    axes = _unit_square()
    _guide(axes, [0, 1])
    axes.plot([0, *column(steps, "false_positive_rate")], [0, *column(steps, "recall")], color=BLUE)
    legend = {"Model": BLUE, "Guessing": GREY} | _mark(
        axes, chosen, "false_positive_rate", "recall"
    )
    note = "The share of churners caught, against the share of stayers flagged by mistake."
    return Chart(
        "ROC curve",
        note,
        axes,
        legend,
        _at_thresholds(steps, "false_positive_rate"),
        "False positive rate",
    )


def _precision_recall(steps: list[Row], chosen: list[Row]) -> Chart:
    axes = _unit_square()
    _guide(axes, [steps[-1]["precision"]] * 2)
    axes.plot(column(steps, "recall"), column(steps, "precision"), color=BLUE)
    legend = {"Model": BLUE, "Guessing": GREY} | _mark(axes, chosen, "recall", "precision")
    note = "The share of flagged customers who churned, against the share of churners caught."
    return Chart(
        "Precision and recall", note, axes, legend, _at_thresholds(steps, "recall"), "Recall"
    )


def _calibration(bins: list[Row]) -> Chart:
    axes, predicted = _unit_square(), column(bins, "mean_probability")
    _guide(axes, [0, 1])
    low, high = column(bins, "churn_rate_low"), column(bins, "churn_rate_high")
    axes.vlines(predicted, low, high, color=PALE_BLUE)
    axes.plot(predicted, column(bins, "churn_rate"), "o", color=BLUE, markersize=4, clip_on=False)
    note = "The churn that followed each level of predicted risk, with 95% intervals."
    legend = {"Observed": BLUE, "Perfect": GREY}
    tips = {
        row["mean_probability"]: f"Predicted {percent(row['mean_probability'])}, "
        f"and {percent(row['churn_rate'])} of {number(row['customers'])} left"
        for row in bins
    }
    return Chart("Calibration", note, axes, legend, tips, "Predicted probability")


def _lift(deciles: list[Row], study: Row) -> Chart:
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
    tips = {
        row["decile"]: f"Tenth {row['decile']}: {percent(row['churn_rate'])} left {period(study)}"
        for row in deciles
    }
    return Chart("Lift", note, axes, legend, tips, "Tenth of the rows, riskiest first")


def _profit(steps: list[Row], chosen: list[Row], earned: float, study: Row) -> Chart:
    axes = new_axes()
    axes.axhline(0, color=GREY, linestyle="--", linewidth=1)
    axes.plot([0, *column(steps, "contacted")], [0, *column(steps, "profit")], color=BLUE)
    legend = {"Profit": BLUE, "Break-even": GREY} | _mark(axes, chosen, "contacted", "profit")
    rule = "by expected gain" if study["threshold_rule"] == "profit" else "from the threshold up"
    note = f"Calling {rule} would have earned {money(earned)}. The curve calls by risk alone."
    if study["label_period_days"] is None:
        note += " The period is unknown."
    return Chart(
        "Profit of the offer",
        note,
        axes,
        legend,
        _at_thresholds(steps, "contacted"),
        "Offers made, riskiest first",
    )


def _trade_off(steps: list[Row]) -> Chart:
    axes, legend = _unit_square(), {"Precision": BLUE, "Recall": AMBER}
    for name, colour in legend.items():
        axes.plot(column(steps, "threshold"), column(steps, name.lower()), color=colour)
    note = "A higher threshold flags fewer. A profit curve needs customer values and an offer."
    return Chart(
        "Choice of threshold", note, axes, legend, _at_thresholds(steps, "threshold"), "Threshold"
    )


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
