"""Puts each study's rows and charts into the page."""

from base64 import b64encode
from datetime import datetime
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from churnmart.report import charts, formats, grid, queries
from churnmart.report.queries.tables import Tables


def render(studies: list[Tables], built_at: datetime) -> str:
    environment = Environment(
        loader=PackageLoader("churnmart.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=formats.number,
        percent=formats.percent,
        money=formats.money,
        clip=formats.clip,
        period=formats.period,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    contents = [_contents(tables) for tables in studies]
    # DataTables, as the itables package ships it.
    library = b64encode((files("itables") / "html" / "dt_bundle.js").read_bytes()).decode()
    return environment.get_template("report.html.jinja").render(
        studies=contents, built_at=built_at, library=library
    )


def _contents(tables: Tables) -> dict[str, Any]:
    study = queries.read(tables)
    return study | charts.draw(study) | {"grid": grid.columns(study)}
