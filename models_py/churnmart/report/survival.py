"""How long customers stay: everyone, and the segments of the most telling columns."""

from itertools import groupby

from matplotlib.axes import Axes

from churnmart.report.charts import AMBER, BLUE, RED, TEAL, VIOLET, Chart, new_axes, svg
from churnmart.report.formats import clip, percent
from churnmart.report.tables import Row, Tables, column

COLOURS = [BLUE, RED, TEAL, AMBER, VIOLET]
FEATURES = 2
POINTS = 100


def charts(tables: Tables) -> list[Chart]:
    features = tables.rows(f"""
        select
            feature,
            coalesce(any_value(label), replace(feature, '_', ' ')) as label,
            any_value(unit) as unit,
            any_value((select units.label from labels as units where units.feature = unit))
                as unit_label,
            count(distinct segment) as segments
        from survival_curves
        left join labels using (study, feature)
        left join feature_importance using (study, feature)
        where study = $study
        group by feature
        having segments > 1 or feature = '(all)'
        order by feature != '(all)', max(adjusted_mutual_information) desc nulls last, feature
        limit {1 + FEATURES}
    """)
    return [_chart(feature, _points(tables, feature["feature"])) for feature in features]


def _points(tables: Tables, feature: str) -> list[Row]:
    """The largest segments' curves, each thinned to its last step in every slice of time."""
    return tables.rows(
        f"""
        from (
            select
                *,
                max(at_risk) over (partition by segment) as size,
                ceil({POINTS} * duration / nullif(max(duration) over (), 0)) as slice
            from survival_curves
            where study = $study and feature = $feature
        )
        qualify
            dense_rank() over (order by size desc, segment) <= {len(COLOURS)}
            and duration = max(duration) over (partition by segment, slice)
        order by segment, duration
        """,
        feature=feature,
    )


def _chart(feature: Row, points: list[Row]) -> Chart:
    axes, legend = new_axes(y_percent=True), {}
    curves = groupby(points, lambda point: point["segment"])
    for (segment, curve), colour in zip(curves, COLOURS, strict=False):
        _draw(axes, list(curve), colour)
        legend[segment] = colour
    axes.set(xlim=(0, None), ylim=(0, 1.01))
    unit = clip(feature["unit_label"] or feature["unit"])
    if unit == "days":
        unit = "Days since signup"
    if feature["feature"] == "(all)":
        note = (
            "The share of customers still there (Kaplan-Meier, with its 95% band) "
            f"ends at {percent(points[-1]['survival'], 0)}."
        )
        return Chart("Survival", note, svg(axes), {"All customers": BLUE}, unit)
    note = "The share of each group still there, with its 95% band."
    if feature["segments"] > len(legend):
        note += f" These are the {len(legend)} largest of {feature['segments']} groups."
    return Chart(f"Survival by {clip(feature['label'])}", note, svg(axes), legend, unit)


def _draw(axes: Axes, curve: list[Row], colour: str) -> None:
    durations = [0, *column(curve, "duration")]
    share, low, high = ([1, *column(curve, f"survival{end}")] for end in ["", "_low", "_high"])
    axes.fill_between(durations, low, high, step="post", color=colour, alpha=0.14, linewidth=0)
    axes.step(durations, share, where="post", color=colour, linewidth=1.3)
