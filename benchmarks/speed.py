"""Times each interface beside its yardstick, in one run, on simulated data."""

import argparse
import http.client
import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import duckdb

from churnmart.simulate import telco, wow
from harness import BIN, HERE, WORK, churnmart_init, dbt_build, print_table, run, tagged

FOLDER = WORK / "speed"
REPEATS = 3
REQUESTS = 300
# The work, its seconds, the yardstick, its seconds, and the peak memory in MiB.
Row = tuple[str, float, str, float, float | None]


def fresh(name: str) -> Path:
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    (FOLDER / name).mkdir(parents=True)
    return FOLDER / name


def first_build(make: Callable[[], Path]) -> tuple[float, float]:
    """Median seconds and memory of `dbt build` in a project that has never been built."""
    builds = [dbt_build(make()) for _ in range(REPEATS)]
    return median(build.seconds for build in builds), median(build.peak_mib for build in builds)


def parse_seconds(file: Path, options: str = "") -> float:
    """What DuckDB needs to read every column."""

    def once() -> float:
        started = time.perf_counter()
        duckdb.connect().sql(f"select max(columns(*)) from read_csv('{file}'{options})").fetchall()
        return time.perf_counter() - started

    return median(once() for _ in range(REPEATS))


def one_model() -> Path:
    folder = fresh("one_model")
    shutil.copy(HERE.parent / "profiles.yml", folder)
    project = "name: one\nprofile: churnmart_examples\nflags: {send_anonymous_usage_stats: false}\n"
    (folder / "dbt_project.yml").write_text(project)
    (folder / "models").mkdir()
    (folder / "models/one.sql").write_text("select 1 as one")
    return folder


def examples() -> Path:
    folder = fresh("examples")
    shutil.copytree(HERE.parent / "dbt_project", folder / "dbt_project")
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(HERE.parent / name, folder)
    return folder


def one_study() -> Path:
    folder = fresh("study")
    telco.table(7000, seed=1).to_csv(folder / "customers.csv", index=False)
    churnmart_init(folder, "--customers", folder / "customers.csv")
    return folder


def small_builds() -> Iterator[Row]:
    floor, _ = first_build(one_model)
    for work, make in [("the four examples", examples), ("7,000 customers", one_study)]:
        seconds, memory = first_build(make)
        yield f"`dbt build`, {work}", seconds, "a one-model project", floor, memory
    again = dbt_build(FOLDER / "study")
    yield "the same, unchanged", again.seconds, "a one-model project", floor, again.peak_mib


def live_scoring() -> Iterator[Row]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [BIN / "churnmart", "serve", "--port", str(port)]
    records = [json.dumps(row) for row in telco.table(REQUESTS, seed=2).to_dict("records")]
    with subprocess.Popen(command, cwd=FOLDER / "study", stderr=subprocess.DEVNULL) as server:
        try:
            connection = http.client.HTTPConnection("127.0.0.1", port)
            for _ in range(100):
                with suppress(ConnectionError):
                    connection.connect()
                    break
                time.sleep(0.2)

            def seconds(method: str, path: str, body: bytes | None = None) -> float:
                started = time.perf_counter()
                connection.request(method, path, body)
                response = connection.getresponse()
                if response.read() and response.status != 200:
                    raise RuntimeError(f"{path} answered {response.status}")
                return time.perf_counter() - started

            health = median(seconds("GET", "/health") for _ in records)
            predict = median(seconds("POST", "/predict", record.encode()) for record in records)
        finally:
            server.terminate()
    yield "one customer over HTTP", predict, "the health route", health, None


def large_table(rows: int) -> Iterator[Row]:
    for size in (rows // 10, rows):
        file = FOLDER / f"customers_{size}.csv"
        telco.table(size, seed=3).to_csv(file, index=False)
        parse = parse_seconds(file)
        used = run([BIN / "churnmart", "predict", file], cwd=FOLDER / "study")
        yield f"`predict`, {size:,} rows", used.seconds, "DuckDB's parse", parse, used.peak_mib
    start_up = run([sys.executable, "-c", "import churnmart.init.planning, churnmart.init.project"])
    inits = [churnmart_init(fresh("large"), "--customers", file) for _ in range(REPEATS)]
    seconds = median(used.seconds for used in inits) - start_up.seconds
    yield (
        f"`init`, {rows:,} rows, less start-up",
        seconds,
        "DuckDB's parse",
        parse,
        inits[0].peak_mib,
    )
    build = dbt_build(FOLDER / "large")
    yield f"`dbt build`, {rows:,} customers", build.seconds, "DuckDB's parse", parse, build.peak_mib


def large_log(avatars: int) -> Iterator[Row]:
    folder, log = fresh("log"), wow.snapshots(avatars, seed=4)
    file, events = folder / "log.csv", len(log)
    duckdb.from_df(log).write_csv(str(file))
    parse = parse_seconds(file, ", timestampformat = '%m/%d/%y %H:%M:%S'")
    churnmart_init(folder, "--events", file, "--horizon-days", "60")
    build = dbt_build(folder)
    own = {name: seconds for name, seconds in build.node_seconds.items() if "log_" in name}
    seconds = sum(own.values()) - own["log_columns"] - own["log_periods"]
    yield f"{events:,} events, file to features", seconds, "DuckDB's parse", parse, None
    learning = sum(
        build.node_seconds[name] for name in tagged(folder, "ml") if name in build.node_seconds
    )
    yield "the same log, nodes tagged `ml`", learning, "DuckDB's parse", parse, None
    yield "the same log, whole `dbt build`", build.seconds, "DuckDB's parse", parse, build.peak_mib


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=1_000_000)
    parser.add_argument("--avatars", type=int, default=26_000, help="each has about 190 events")
    options = parser.parse_args()
    rows = [
        *small_builds(),
        *live_scoring(),
        *large_table(options.customers),
        *large_log(options.avatars),
    ]
    print_table(
        ["work", "seconds", "yardstick", "seconds", "ratio", "peak MiB"],
        (
            [
                work,
                f"{ours:.3g}",
                name,
                f"{theirs:.3g}",
                f"{ours / theirs:.1f}",
                f"{memory:.0f}" if memory else "",
            ]
            for work, ours, name, theirs, memory in rows
        ),
    )


if __name__ == "__main__":
    main()
