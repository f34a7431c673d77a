"""Matplotlib figures as inline SVG.

A figure holds only marks, numbers and our own words. Whatever users wrote goes into the HTML
around it, where the template escapes it and the browser wraps it and finds its glyphs.
"""

import re
from contextlib import AbstractContextManager
from io import StringIO
from itertools import pairwise

from markupsafe import Markup
from matplotlib import style as styles
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from churnmart.report.formats import compact
from churnmart.report.queries.tables import Row

BLUE, RED, TEAL, AMBER, VIOLET = "#2457a6", "#c8442f", "#1b8a7d", "#d99a1c", "#7c5cb8"
PALE_BLUE, PALE_TEAL, GREY, SHADE = "#9db8e0", "#93d0c7", "#98a2b0", "#e3e7ed"

STYLE = {
    "svg.fonttype": "none",
    # Otherwise ids are random, and the same tables would not give the same file.
    "svg.hashsalt": "churnmart",
    "font.size": 9,
    "axes.edgecolor": "#c5ccd6",
    "axes.labelcolor": "#5a6675",
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e8ebf0",
    "lines.linewidth": 1.6,
    "xtick.color": "#c5ccd6",
    "xtick.labelcolor": "#5a6675",
    "ytick.labelcolor": "#5a6675",
    "ytick.left": False,
}


# The page's variables for these colours, which its dark theme changes.
VARIABLES = {
    BLUE: "blue", RED: "red", SHADE: "line", "#c5ccd6": "axis", "#5a6675": "muted", "#e8ebf0": "line",
    "#ffffff": "paper",
}  # fmt: skip
MAX_TIPS = 40


class Chart:
    def __init__(
        self,
        title: str,
        note: str,
        axes: Axes,
        legend: dict[str, str],
        tips: dict[float, str],
        x_label: str = "",
    ) -> None:
        """`tips` has what to say where the pointer is near each x."""
        self.title, self.note, self.x_label, self.svg = title, note, x_label, _svg(axes)
        self.legend = {name: _themed(colour) for name, colour in legend.items()}
        xs = sorted(x for x in tips if x is not None)
        xs = xs[:: -(-len(xs) // MAX_TIPS) or 1]
        places = [
            (axes.transData + axes.figure.transSubfigure.inverted()).transform((x, 0))[0]
            for x in xs
        ]
        edges = [0, *((left + right) / 2 for left, right in pairwise(places)), 1]
        self.tips = [
            (100 * (end - start), tips[x])
            for x, (start, end) in zip(xs, pairwise(edges), strict=False)
        ]


def column(rows: list[Row], name: str) -> list[float]:
    """A null becomes NaN, which a chart leaves as a gap."""
    return [float("nan") if row[name] is None else float(row[name]) for row in rows]


def style() -> AbstractContextManager[None]:
    """Starts from the defaults, so that a user's matplotlibrc changes nothing."""
    return styles.context(["default", STYLE])


def new_axes(*, x_percent: bool = False, y_percent: bool = False) -> Axes:
    # As wide as a phone or a third of the page, so text keeps its size on both. Fixed margins
    # spare a layout pass, which would double the time.
    axes = Figure(figsize=(3.7, 2.3)).add_axes((0.135, 0.11, 0.805, 0.85))
    for axis, is_percent in [(axes.xaxis, x_percent), (axes.yaxis, y_percent)]:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(_percent_tick if is_percent else _number_tick)
    return axes


def _number_tick(value: float, _: float) -> str:
    return compact(value)


def _percent_tick(value: float, _: float) -> str:
    return compact(100 * value) + "%"


def _themed(text: str) -> str:
    return re.sub("|".join(VARIABLES), lambda colour: f"var(--{VARIABLES[colour[0]]})", text)


def _svg(axes: Axes) -> Markup:
    figure, text = axes.get_figure(root=True), StringIO()
    assert figure is not None
    figure.savefig(text, format="svg", transparent=True)
    # A page has no use for the prologue or the metadata, and group ids would repeat in it.
    drawing = re.sub(
        r'\A.*?(?=<svg)|<metadata>.*?</metadata>|(?<=<g) id="[^"]*"',
        "",
        text.getvalue(),
        flags=re.DOTALL,
    )
    return Markup(_themed(" ".join(drawing.split())))
