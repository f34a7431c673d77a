"""Churn, customers and revenue month by month."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from churnmart.report.charts.figure import (
    AMBER,
    BLUE,
    PALE_TEAL,
    RED,
    SHADE,
    TEAL,
    Chart,
    column,
    new_axes,
)
from churnmart.report.formats import money, number, percent
from churnmart.report.queries.tables import Row


def charts(study: dict[str, Any]) -> list[Chart]:
    drawn, months, mrr = [], study["months"], study["money"]
    if months:
        note = "The share of each month's opening customers who left during it."
        drawn += [
            _lines(
                "Monthly churn rate", note, months, {"churn_rate": ("Churn rate", RED)}, percent
            ),
            _customers(months),
        ]
    if months and months[0]["revenue"] is not None:
        # A month's money is known before its churn is.
        whole = [
            month | {"status": month["status"].replace("warm_up", "complete")} for month in months
        ]
        drawn.append(
            _lines(
                "Monthly revenue", "Net of refunds.", whole, {"revenue": ("Revenue", BLUE)}, money
            )
        )
    if mrr:
        note = "The share of each month's opening revenue that was kept. Net counts expansion too."
        kept = {"net_retention": ("Net", BLUE), "gross_retention": ("Gross", AMBER)}
        drawn += [
            _lines(
                "Monthly recurring revenue",
                "At the end of each month.",
                mrr,
                {"mrr_end": ("MRR", BLUE)},
                money,
            ),
            _movements(mrr),
            _lines("Monthly revenue retention", note, mrr, kept, percent),
        ]
    return drawn


def _lines(
    title: str,
    note: str,
    months: list[Row],
    lines: dict[str, tuple[str, str]],
    say: Callable[[Any], str],
) -> Chart:
    axes, legend = _calendar(months, y_percent=say is percent)
    for name, (_, colour) in lines.items():
        known = np.where(
            [month["status"] == "complete" for month in months], column(months, name), np.nan
        )
        axes.plot(known, color=colour, marker="o", markersize=2.5, clip_on=False)
    if len(lines) == 1:
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]), top=1.05 * axes.get_ylim()[1])
    tips = _tips(months, {name: label for name, (label, _) in lines.items()}, say)
    return Chart(title, note, axes, dict(lines.values()) | legend, tips)


def _customers(months: list[Row]) -> Chart:
    axes, legend = _calendar(months)
    _stack(axes, months, {"new": TEAL, "reactivated": PALE_TEAL})
    _stack(axes, months, {"churned": RED}, sign=-1)
    tips = _tips(
        months,
        {
            "new": "New",
            "reactivated": "Came back",
            "churned": "Left",
            "customers_end": "At the end",
        },
        number,
    )
    colours = {"New": TEAL, "Came back": PALE_TEAL, "Left": RED}
    return Chart(
        "Customers won and lost", "From one month's end to the next.", axes, colours | legend, tips
    )


def _movements(months: list[Row]) -> Chart:
    axes, legend = _calendar(months)
    gains = {"new": TEAL, "reactivation": PALE_TEAL, "expansion": BLUE}
    losses = {"churn": RED, "contraction": AMBER}
    _stack(axes, months, gains)
    _stack(axes, months, losses)
    colours = {name.capitalize(): colour for name, colour in (gains | losses).items()}
    tips = _tips(months, {name.lower(): name for name in colours}, money)
    return Chart(
        "Revenue movements",
        "What each month added to MRR, and took from it.",
        axes,
        colours | legend,
        tips,
    )


def _tips(months: list[Row], labels: dict[str, str], say: Callable[[Any], str]) -> dict[float, str]:
    return {
        place: f"{month['period']:%b %Y}: "
        + (
            ", ".join(f"{label} {say(month[name])}" for name, label in labels.items())
            if month["status"] == "complete"
            else "incomplete"
        )
        for place, month in enumerate(months)
    }


def _calendar(months: list[Row], *, y_percent: bool = False) -> tuple[Axes, dict[str, str]]:
    """Months that are not complete are shaded, so that nobody reads their gap as zero."""
    axes, legend = new_axes(y_percent=y_percent), {}
    for status, run in groupby(range(len(months)), lambda place: months[place]["status"]):
        if status != "complete":
            places = list(run)
            axes.axvspan(places[0] - 0.5, places[-1] + 0.5, color=SHADE, linewidth=0)
            legend = {"Incomplete month: no figure": SHADE}
    ticks = range(0, len(months), -(-len(months) // 4))
    axes.set_xticks(ticks, [f"{months[place]['period']:%b %Y}" for place in ticks])
    axes.set_xlim(-0.5, len(months) - 0.5)
    return axes, legend


def _stack(axes: Axes, months: list[Row], colours: dict[str, str], sign: int = 1) -> None:
    places = [place for place, month in enumerate(months) if month["status"] == "complete"]
    base = np.zeros(len(places))
    for name, colour in colours.items():
        top = base + sign * np.array(column([months[place] for place in places], name))
        # One collection of thick lines draws many times faster than a rectangle for each bar.
        axes.vlines(places, base, top, color=colour, linewidth=min(24, 160 / len(months)))
        base = top
