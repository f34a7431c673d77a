"""Puts each study's findings and charts into the page."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from churnmart.report import charts, findings, formats, months, quality, survival
from churnmart.report.tables import Tables


def render(studies: list[Tables]) -> str:
    environment = Environment(
        loader=PackageLoader("churnmart.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=formats.number, percent=formats.percent, money=formats.money, clip=formats.clip
    )
    with charts.style():
        contents = [_contents(tables) for tables in studies]
    return environment.get_template("report.html.jinja").render(studies=contents)


def _contents(tables: Tables) -> dict[str, Any]:
    study = findings.read(tables)
    return study | {
        "lifecycle": months.charts(tables) + survival.charts(tables),
        "cohorts": months.cohorts(tables),
        "model": quality.read(tables, study),
    }
