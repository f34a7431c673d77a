"""Matplotlib figures as inline SVG.

A figure holds only marks, numbers and our own words. Whatever users wrote goes into the HTML
around it, where the template escapes it and the browser wraps it and finds its glyphs.
"""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from io import StringIO

from markupsafe import Markup
from matplotlib import style as styles
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from churnmart.report.formats import compact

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


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    svg: Markup
    legend: dict[str, str] = field(default_factory=dict)
    x_label: str = ""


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


def svg(axes: Axes) -> Markup:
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
    return Markup(" ".join(drawing.split()))
