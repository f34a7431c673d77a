"""Churn, customers and revenue month by month, and retention by signup month."""

from itertools import groupby

import numpy as np
from matplotlib.axes import Axes

from churnmart.report.charts import AMBER, BLUE, PALE_TEAL, RED, SHADE, TEAL, Chart, new_axes, svg
from churnmart.report.formats import money, percent
from churnmart.report.tables import Row, Tables, column

MONTHS = 36
COHORTS = 12


def charts(tables: Tables) -> list[Chart]:
    drawn = []
    if months := _latest(tables, "churn_by_period"):
        drawn += [_churn_rate(months), _customers(months)]
    if months := _latest(tables, "mrr_movements"):
        drawn += [_revenue(months), _revenue_retention(months)]
    return drawn


def cohorts(tables: Tables) -> list[Row]:
    return tables.rows(f"""
        select cohort, cohort_size, is_warm_up, map(list(age_months), list(retention)) as retention
        from cohort_retention
        where study = $study and age_months <= {COHORTS}
        group by cohort, cohort_size, is_warm_up
        qualify row_number() over (order by cohort desc) <= {COHORTS}
        order by cohort
    """)


def _latest(tables: Tables, table: str) -> list[Row]:
    months = tables.rows(f"from {table} where study = $study order by period desc limit {MONTHS}")
    return months[::-1] if _complete(months) else []


def _complete(months: list[Row]) -> list[Row]:
    return [month for month in months if month["status"] == "complete"]


def _churn_rate(months: list[Row]) -> Chart:
    axes, legend = _calendar(months, y_percent=True)
    axes.plot(column(months, "churn_rate"), color=RED, marker="o", markersize=2.5, clip_on=False)
    axes.set_ylim(0, 1.15 * max(month["churn_rate"] or 0.001 for month in months))
    last = _complete(months)[-1]
    note = (
        f"{percent(last['churn_rate'])} of the customers at the start of {last['period']:%B %Y}, "
        "the last complete month, left during it."
    )
    return Chart("Monthly churn rate", note, svg(axes), {"Churn rate": RED} | legend)


def _customers(months: list[Row]) -> Chart:
    axes, legend = _calendar(months)
    _stack(axes, months, {"new": TEAL, "reactivated": PALE_TEAL})
    _stack(axes, months, {"churned": RED}, sign=-1)
    last = _complete(months)[-1]
    note = (
        f"{last['period']:%B %Y} began with {last['customers_start']:,} customers "
        f"and ended with {last['customers_end']:,}."
    )
    colours = {"New": TEAL, "Came back": PALE_TEAL, "Churned": RED}
    return Chart("Customers won and lost", note, svg(axes), colours | legend)


def _revenue(months: list[Row]) -> Chart:
    axes, legend = _calendar(months)
    gains = {"new": TEAL, "reactivation": PALE_TEAL, "expansion": BLUE}
    losses = {"churn": RED, "contraction": AMBER}
    _stack(axes, months, gains)
    _stack(axes, months, losses)
    last = _complete(months)[-1]
    note = (
        f"Monthly recurring revenue went from {money(last['mrr_start'])} "
        f"to {money(last['mrr_end'])} in {last['period']:%B %Y}."
    )
    colours = {name.capitalize(): colour for name, colour in (gains | losses).items()}
    return Chart("Revenue movements", note, svg(axes), colours | legend)


def _revenue_retention(months: list[Row]) -> Chart:
    axes, legend = _calendar(months, y_percent=True)
    for name, colour in [("net_retention", BLUE), ("gross_retention", AMBER)]:
        axes.plot(column(months, name), color=colour, marker="o", markersize=2.5)
    note = "The share of each month's opening revenue that was kept. Net counts expansion too."
    return Chart("Revenue retention", note, svg(axes), {"Net": BLUE, "Gross": AMBER} | legend)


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
        top = base + sign * np.array(column(_complete(months), name))
        # One collection of thick lines draws many times faster than a rectangle for each bar.
        axes.vlines(places, base, top, color=colour, linewidth=min(24, 160 / len(months)))
        base = top
