"""The `churnmart` command. Each command imports what it needs, so that `--help` is instant."""

import shlex
import sys
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from churnmart.errors import ChurnmartError

FILE = click.Path(path_type=Path)
DATE = click.DateTime(["%Y-%m-%d"])
DAYS = click.IntRange(1, 3650)
RATE = click.FloatRange(0, 1e9, min_open=True)
DATABASE = click.option("--database", type=FILE, default="churn.duckdb", show_default=True)
STUDY = click.option("--study", metavar="NAME", help="Which study, where there are several.")
SEGMENT = click.option(
    "--segment",
    "segments",
    metavar="COL=VALUE",
    multiple=True,
    help="Only these customers; also !=, <, >=. Repeatable.",
)


def _pairs(convert: Callable[[str], Any]) -> Callable[..., tuple[tuple[str, Any], ...]]:
    """The callback of a repeatable option of the form KEY=VALUE."""

    def read(
        _: click.Context, option: click.Option, given: tuple[str, ...]
    ) -> tuple[tuple[str, Any], ...]:
        pairs = [text.rpartition("=") for text in given]
        if not all(key.strip() for key, _, _ in pairs) or len(
            {key.lower() for key, _, _ in pairs}
        ) < len(pairs):
            raise click.BadParameter(f"Write it as {option.metavar}, once for each.")
        return tuple((key.strip().lower(), convert(value.strip())) for key, _, value in pairs)

    return read


class Command(click.Command):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        """click would keep the last of two values, and say nothing."""
        given = self.make_parser(context).parse_args(list(arguments))[2]
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple:
                names = "/".join(option.opts + option.secondary_opts)
                raise click.UsageError(
                    f"{names} was given {count} times, and takes one value.", context
                )
        return super().parse_args(context, arguments)


class Commands(click.Group):
    command_class = Command

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except (ChurnmartError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands)
@click.version_option(package_name="churnmart")
def main() -> None:
    """Churn rates, risk tables and scores from one `dbt build`."""


@main.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--customers", metavar="FILE", help="A table with a row for each customer.")
@click.option(
    "--events", metavar="FILE", multiple=True, help="A log of what customers did; repeatable."
)
@click.option(
    "--subscriptions", metavar="FILE", help="A list with a row for each subscription period."
)
@click.option("--study", metavar="NAME", help="The study's name. By default, DIR's.")
@click.option("--add", is_flag=True, default=None, help="Add the logs to a study that exists.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--table", metavar="NAME", help="The table of a DuckDB file.")
@click.option("--id", metavar="COL", help="The customer id.")
@click.option("--customers-id", metavar="COL", help="The id in --customers, where it differs.")
@click.option(
    "--events-id", metavar="COL", multiple=True, help="The id in --events, where it differs."
)
@click.option("--date-format", metavar="PATTERN", help="A strptime pattern, such as %d/%m/%Y.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The mark, where 1.234 is in doubt.")
@click.option("--time-zone", metavar="ZONE", help="The reporting time zone. By default, UTC.")
@click.option("--label", metavar="COL", help="Customers: the column that says who churned.")
@click.option(
    "--churned-value", metavar="V", multiple=True, help="A label that means churn; repeatable."
)
@click.option(
    "--last-seen", metavar="COL", help="Customers: churn is --horizon-days of silence since it."
)
@click.option("--value", metavar="COL", help="Customers: the money at stake.")
@click.option("--treatment", metavar="COL", help="Customers: the arm of a past experiment.")
@click.option("--control-value", metavar="V", help="The arm that got no offer.")
@click.option("--keep", metavar="COL", multiple=True, help="Show in the call list; never train on.")
@click.option("--fixed", metavar="COL", multiple=True, help="An attribute fixed since signup.")
@click.option("--time", metavar="COL", multiple=True, help="Events: when each happened.")
@click.option("--type", metavar="COL", multiple=True, help="Events: the kind of each, to count by.")
@click.option(
    "--amount", metavar="COL", multiple=True, help="An event's money, or a subscription's."
)
@click.option("--quantity", metavar="COL", multiple=True, help="Multiplies the amount.")
@click.option(
    "--amount-per",
    type=click.Choice(["month", "year", "period", "seat", "subscription", "order", "row"]),
    multiple=True,
    help="What the amount is for, where the file cannot tell.",
)
@click.option(
    "--cents/--no-cents", default=None, help="Amounts are in the currency's smallest unit."
)
@click.option(
    "--rate",
    callback=_pairs(RATE),
    metavar="JPY=0.0067",
    multiple=True,
    help="A unit's worth in the currency without a rate.",
)
@click.option(
    "--status",
    callback=_pairs(str),
    metavar="WORD=MEANING",
    multiple=True,
    help="What a status means.",
)
@click.option(
    "--trust", type=click.Choice(["status", "dates"]), help="Subscriptions: where they disagree."
)
@click.option("--start", metavar="COL", help="Subscriptions: the first day.")
@click.option("--end", metavar="COL", help="Subscriptions: the end; blank while it runs.")
@click.option("--end-inclusive/--end-exclusive", default=None, help="Whether that day is paid for.")
@click.option("--concurrent-plans", type=click.Choice(["add", "replace"]), help="By default, add.")
@click.option("--grace-days", type=click.IntRange(0, 3650), help="A gap that is not churn.")
@click.option("--horizon-days", type=DAYS, help="The window in which churn is judged.")
@click.option("--active-days", type=DAYS, help="At risk means seen within this many days.")
@click.option("--gap-days", type=click.IntRange(0, 3650), help="From the cutoff to that window.")
@click.option("--min-events", type=click.IntRange(1), help="At risk takes this many events.")
@click.option("--cutoff", type=DATE, multiple=True, help="A date to predict from.")
@click.option("--as-of", type=DATE, help="The data's end: the first day that it does not cover.")
def init(**given: Any) -> None:
    """Write a dbt project for your own files.

    It goes into DIR. If that has a project already, a study is added to it.

    A file is CSV or TSV (also .gz), Excel, Parquet, JSON, JSON Lines, DuckDB, or a quoted glob;
    or a URL: postgresql://user@host/db#schema.table, sqlite:///file.db#table, s3://bucket/*.parquet.

    COL is a header as the file spells it, in any case. With several logs, --events-id, --time, --type, --amount and
    --quantity may be repeated. Each goes to the logs that have the column, or as LOG=COL to that log.
    """
    from churnmart.init.display import describe
    from churnmart.init.options import PER_SOURCE, Options
    from churnmart.init.planning import make_plan, study_name
    from churnmart.init.project import Project

    columns = {name: given.pop(name) for name in PER_SOURCE}
    options = Options(**given, columns=columns)
    if (options.directory / "dbt_project.yml").exists():
        # The package that is about to be copied in would not build an older study.
        _upgrade(options.directory)
    project = Project(options.directory, study_name(options), bool(options.add))
    plan = make_plan(options, project.source_names())
    project.add(plan)
    click.echo(describe(plan))
    click.echo(
        f"\nThe study {plan.study} is in {project.models}, and its settings in dbt_project.yml."
    )
    move = f"cd {shlex.quote(str(options.directory))} && " if options.directory != Path() else ""
    click.echo(f"Next: {move}dbt build")


@main.command()
@click.argument("file")
@DATABASE
@STUDY
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--table", metavar="NAME", help="The table of a DuckDB file.")
@click.option("--reasons/--no-reasons", default=True, help="Without them, it is faster.")
def predict(
    file: str,
    database: Path,
    study: str | None,
    sheet: str | None,
    table: str | None,
    reasons: bool,
) -> None:
    """Score the rows of FILE, and write CSV to standard output."""
    from churnmart.live.batch import score_file
    from churnmart.live.predictor import load
    from churnmart.sources import Source

    score_file(
        load(database, study), Source.of(file, Path(), sheet, table), sys.stdout.buffer, reasons
    )


@main.command()
@DATABASE
@STUDY
@click.option("--output", "-o", type=FILE, default="report.html", show_default=True)
def report(database: Path, study: str | None, output: Path) -> None:
    """Write the results as one self-contained HTML file."""
    from churnmart.report import write_report

    write_report(database, output, study)
    _say_written(output, database)


@main.command()
@DATABASE
@STUDY
@click.option("--output", "-o", type=FILE, default="call_list.csv", show_default=True)
@SEGMENT
@click.option(
    "--limit", type=click.IntRange(1), help="Only so many from the top of each study's list."
)
def export(
    database: Path, study: str | None, output: Path, segments: tuple[str, ...], limit: int | None
) -> None:
    """Write the call list for a spreadsheet, as .csv or .xlsx."""
    from churnmart.report import write_call_list

    for reason in write_call_list(database, output, study, segments, limit):
        click.echo(reason, err=True)
    _say_written(output, database)


@main.command()
@click.argument("name")
@DATABASE
@STUDY
@click.option(
    "--budget", type=click.FloatRange(0, 1e15), help="The most to spend, at offer_cost a contact."
)
@click.option("--contacts", type=click.IntRange(1), help="The most customers to contact.")
@click.option(
    "--control-share", type=click.FloatRange(0.01, 0.9), help="The share held out. By default, 0.2."
)
@SEGMENT
@click.option("--output", "-o", type=FILE, help="By default, campaign_NAME.csv.")
@click.option(
    "--dry-run", is_flag=True, help="Only say what the campaign would be, and could detect."
)
def campaign(
    name: str, database: Path, study: str | None, output: Path | None, dry_run: bool, **wish: Any
) -> None:
    """Draw a campaign with a control group.

    It takes the top of the call list, and writes whom to contact.
    """
    from churnmart.campaign import Wish, run

    for line in run(
        database, study, name, Wish(**wish), output or Path(f"campaign_{name}.csv"), dry_run
    ):
        click.echo(line)


@main.command()
@DATABASE
@click.option("--output", "-o", type=FILE, default="superset_dashboard.zip", show_default=True)
def dashboard(database: Path, output: Path) -> None:
    """Write a starter dashboard for Apache Superset to import."""
    from churnmart.report import write_dashboard

    write_dashboard(database, output)
    _say_written(output, database)


def _say_written(output: Path, database: Path) -> None:
    built_at = datetime.fromtimestamp(database.stat().st_mtime)
    click.echo(f"Wrote {output}, from the build of {built_at:%Y-%m-%d %H:%M}")
    for other in database.parent.glob(f"churn_targets/*/{database.name}"):
        if other.stat().st_mtime > database.stat().st_mtime:
            click.echo(
                f"Another target has built since. For its results, pass --database {other}",
                err=True,
            )


@main.command()
@DATABASE
@STUDY
@click.option("--host", default="127.0.0.1", show_default=True, help="There is no sign-in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(database: Path, study: str | None, host: str, port: int) -> None:
    """Score customers over HTTP: POST /predict."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise ChurnmartError("The server needs the `serve` extra: pip install fastapi uvicorn")
    from churnmart.live.server import run

    run(database, study, host, port)


@main.command()
@click.argument("directory", metavar="[DIR]", default=".", type=FILE)
def deps(directory: Path) -> None:
    """Copy this version's dbt package into a project.

    Studies that an older version wrote are upgraded.
    """
    from churnmart.dbt import package

    package.install(directory)
    _upgrade(directory)
    click.echo(f"Installed {directory / package.INSTALLED_AT}")


def _upgrade(directory: Path) -> None:
    from churnmart.dbt import package
    from churnmart.init.upgrade import BACKUP, upgrade

    for study in upgrade(directory):
        package.install(directory)
        click.echo(f"Upgraded the models of {study}. The old ones are in {directory / BACKUP}.")
