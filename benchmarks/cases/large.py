"""Whole builds of 200 million events and 10 million customers, in 4 GB, and a day added."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import duckdb

from cases import simulated
from cases.measuring import Comparison, fresh, nodes, whole
from harness import Build, churnmart_init, dbt_build

CAP_MIB = 4e9 / 2**20
# Timings differ, and a project that has scored twice has a longer history.
UNLIKE = ["leaderboard", "score_history", "score_outcomes", "scoring_models", "forecast_history"]


def _build(name: str, folder: Path, *options: str) -> Build:
    build = dbt_build(folder, *options)
    nodes(name, build)
    if build.peak_mib > CAP_MIB:
        raise AssertionError(f"{name}: {build.peak_mib:,.0f} MiB were resident at the peak.")
    return build


def customers(scale: float) -> Iterator[Comparison]:
    timings = []
    for count in (int(10_000_000 * scale), int(1_000_000 * scale)):
        churnmart_init(folder := fresh("large"), "--customers", simulated.customers(count))
        timings.append(whole(name := f"{count:,} customers", _build(name, folder)))
    yield timings[0], timings[1]


def _log_project(name: str, events: int) -> tuple[Path, Path]:
    """A project that reads links to the daily files, and the last day's file, which is not linked yet."""
    files, folder = simulated.daily_files(events), fresh(name)
    (folder / "log").mkdir()
    for file in files.glob("day_*.csv"):
        (folder / "log" / file.name).symlink_to(file)
    # A month of the files tells `init` all that it needs.
    flags = ["--id", "char", "--study", "log", "--horizon-days", "60"]
    churnmart_init(folder, "--events", folder / "log" / "day_0[0-2]?.csv", *flags)
    config = folder / "dbt_project.yml"
    config.write_text(config.read_text().replace("day_0[0-2]?.csv", "*.csv"))
    return folder, files / "late.csv"


def events(scale: float) -> Iterator[Comparison]:
    count = int(200_000_000 * scale)
    builds = {}
    for size in (count // 10, count):
        full, last_day = _log_project("full", size)
        shutil.copy(last_day, full / "log")
        builds[size] = _build(f"{size:,} events", full)
    yield whole(f"{count:,} events", builds[count]), whole("a tenth of them", builds[count // 10])

    added, last_day = _log_project("added", count)
    _build("the day before", added)
    shutil.copy(last_day, added / "log")
    build = _build("a day added", added)
    _check_identical(full / "churn.duckdb", added / "churn.duckdb")
    yield whole("a day added", build), whole("a full build", builds[count])
    learning = tuple(build.tagged_ml)
    yield (
        nodes("a day added, `--exclude tag:ml`", build, without=learning),
        nodes("a full build", builds[count], without=learning),
    )


def _check_identical(one: Path, other: Path) -> None:
    with duckdb.connect(one, read_only=True) as session:
        tables = [name for (name,) in session.sql("show tables").fetchall() if name not in UNLIKE]
        session.execute(f"attach '{other}' as other (read_only)")
        for name in tables:
            odd = f"(from {name} except all from other.{name}) union all (from other.{name} except all from {name})"
            if session.sql(f"{odd} limit 1").fetchall():
                raise AssertionError(f"{name} differs from that of a full build.")
