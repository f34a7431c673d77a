"""How long customers stay: everyone, and the segments of the most telling columns."""

from itertools import groupby

from matplotlib.axes import Axes

from churnmart.report.charts.figure import AMBER, BLUE, RED, TEAL, VIOLET, Chart, column, new_axes
from churnmart.report.formats import clip, number, percent
from churnmart.report.queries.tables import Row

COLOURS = [BLUE, RED, TEAL, AMBER, VIOLET]


def chart(feature: Row) -> Chart:
    axes, legend, points = new_axes(y_percent=True), {}, feature["points"]
    names = {"(all)": "All customers"} | feature["spellings"]
    curves = {
        names.get(segment, segment): list(curve)
        for segment, curve in groupby(points, lambda point: point["segment"])
    }
    for (name, curve), colour in zip(curves.items(), COLOURS, strict=False):
        _draw(axes, curve, colour)
        legend[name] = colour
    axes.set(xlim=(0, None), ylim=(0, 1.01))
    unit = (
        "Days since signup"
        if feature["unit"] == "days"
        else clip(feature["unit_label"] or feature["unit"])
    )
    tips = {point["duration"]: _tip(curves, point["duration"]) for point in points}
    note = "The share who have never churned, with its 95% band. One who left and came back does not count."
    if feature["segments"] > len(legend):
        note += f" These are the {len(legend)} largest of {feature['segments']} groups."
    title = (
        "Never left"
        if feature["feature"] == "(all)"
        else f"Never left, by {clip(feature['label'])}"
    )
    return Chart(title, note, axes, legend, tips, unit)


def _tip(curves: dict[str, list[Row]], duration: float) -> str:
    shares = (
        (
            name,
            min((point["survival"] for point in curve if point["duration"] <= duration), default=1),
        )
        for name, curve in curves.items()
        if duration <= curve[-1]["duration"]
    )
    return f"At {number(duration)}: " + ", ".join(
        f"{clip(name, 30)} {percent(share, 0)}" for name, share in shares
    )


def _draw(axes: Axes, curve: list[Row], colour: str) -> None:
    durations = [0, *column(curve, "duration")]
    share, low, high = ([1, *column(curve, f"survival{end}")] for end in ["", "_low", "_high"])
    axes.fill_between(durations, low, high, step="post", color=colour, alpha=0.14, linewidth=0)
    axes.step(durations, share, where="post", color=colour, linewidth=1.3)
