"""Comparisons, the yardsticks in them, and the check that two tools found the same values."""

import json
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import duckdb

from harness import HERE, PEERS, WORK, Build, peer_python, run

REPEATS = 3


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    peak_mib: float | None = None


Comparison = tuple[Timing, Timing]


@dataclass(frozen=True)
class Peer:
    name: str
    reading: float
    working: float
    peak_mib: float
    values: str

    def from_file(self) -> Timing:
        return Timing(self.name, self.reading + self.working, self.peak_mib)

    def from_loaded(self) -> Timing:
        return Timing(self.name, self.working, self.peak_mib)


def fresh(name: str) -> Path:
    folder = WORK / "speed" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def examples() -> Path:
    folder = fresh("examples")
    shutil.copytree(HERE.parent / "dbt_project", folder / "dbt_project")
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(HERE.parent / name, folder)
    return folder


def without_sampling(project: Path) -> None:
    """Its last study gets every customer's features at every cutoff, as the peers make them."""
    with (project / "dbt_project.yml").open("a") as config:
        config.write("      sample_past: false\n")


def whole(name: str, build: Build) -> Timing:
    return Timing(f"{name}, whole command", build.seconds, build.peak_mib)


def nodes(name: str, build: Build, without: tuple[str, ...] = ()) -> Timing:
    counted = {node: seconds for node, seconds in build.node_seconds.items() if node not in without}
    slowest = sorted(counted, key=lambda node: -counted[node])[:10]
    print(f"{name}: {', '.join(f'{node} {counted[node]:.2f}' for node in slowest)}", flush=True)
    return Timing(f"{name}, nodes", sum(counted.values()), build.peak_mib)


def bare_parse(file: Path, options: str = "") -> Timing:
    """What DuckDB needs to read every column, with its type."""

    def once() -> float:
        started = time.perf_counter()
        duckdb.connect().sql(f"select max(columns(*)) from read_csv('{file}'{options})").fetchall()
        return time.perf_counter() - started

    return Timing("DuckDB's parse", median(once() for _ in range(REPEATS)))


def peer(script: str, tool: str, **job: Any) -> Peer:
    folder = fresh(f"{script}_{tool}")
    (folder / "job.json").write_text(json.dumps(job, default=str))
    usage = run([peer_python(tool), PEERS / f"{script}_{tool}.py"], cwd=folder)
    seconds = json.loads((folder / "seconds.json").read_text())
    values = f"from '{folder / 'values.parquet'}'"
    return Peer(tool, seconds["reading"], seconds["working"], usage.peak_mib, values)


def check_same(project: Path, ours: str, theirs: str, keys: list[str]) -> None:
    """Stops unless both queries have the same keys, and ours has each of their numbers."""
    with duckdb.connect(project / "warehouse.duckdb", read_only=True) as session:
        own_types = dict(zip(session.sql(ours).columns, session.sql(ours).types, strict=True))
        same_keys = " and ".join(f"ours.{key} = theirs.{key}::{own_types[key]}" for key in keys)
        differs = [f"ours.{keys[0]} is null or theirs.{keys[0]} is null"] + [
            f"""(ours.{name} is null) != (theirs.{name} is null)
            or abs(ours.{name}::double - theirs.{name}::double) > 1e-6 * (1 + abs(ours.{name}::double))"""
            for name in session.sql(theirs).columns
            if name not in keys
        ]
        both = session.sql(f"from ({ours}) as ours full join ({theirs}) as theirs on {same_keys}")
        odd = session.sql(f"{both.sql_query()} where {' or '.join(differs)} limit 3").df()
        if len(odd) or not both.limit(1).fetchall():
            raise AssertionError(f"The values differ:\n{odd.T.to_string()}")
