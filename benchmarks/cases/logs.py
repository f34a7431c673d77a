"""From a log to features, beside DuckDB's parse, pandas, Polars and Featuretools."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from cases import simulated
from cases.measuring import (
    Comparison,
    bare_parse,
    check_same,
    examples,
    fresh,
    nodes,
    peer,
    whole,
    without_sampling,
)
from harness import HERE, churnmart_init, dbt_build

EVENTS = 20_000_000
SHAPES = {
    "dense": (
        simulated.dense_log,
        {
            "id": "char",
            "time": "timestamp",
            "time_format": simulated.AVATAR_TIME,
            "number": "level",
        },
        [f"2008-{month:02}-01" for month in range(6, 13)] + ["2009-01-01"],
    ),
    "sparse": (
        simulated.sparse_log,
        {
            "id": "customer",
            "time": "ordered_at",
            "time_format": "%Y-%m-%d %H:%M:%S%.f",
            "number": "amount",
        },
        [f"2024-{month:02}-01" for month in range(6, 13)] + ["2025-01-01"],
    ),
}


def project(shape: str, file: Path, *flags: str) -> Path:
    folder, columns = fresh("log"), SHAPES[shape][1]
    churnmart_init(
        folder, "--events", file, "--id", columns["id"], "--time", columns["time"], *flags
    )
    return folder


def features(scale: float) -> Iterator[Comparison]:
    """All that `init` writes: sessions, 13 cutoffs, and features of every column."""
    for shape, (simulate, _, _) in SHAPES.items():
        file = simulate(int(EVENTS * scale))
        build = dbt_build(project(shape, file, "--horizon-days", "60"), "--select", "+log_features")
        parse = bare_parse(
            file, f", timestampformat = '{simulated.AVATAR_TIME}'" * (shape == "dense")
        )
        yield nodes(f"{shape} log to features", build), parse
        yield whole(f"{shape} log to features", build), parse


def avatars(scale: float) -> Iterator[Comparison]:
    """The wow example, which also makes two more cutoffs and 27 more features."""
    file, folder = simulated.dense_log(int(EVENTS * scale)), examples()
    settings = {"kind": "events", "events_file": str(file), "cutoffs": ["2008-03-01", "2008-04-01"]}
    settings |= {"active_days": 60, "min_events": 11, "gap_days": 31, "horizon_days": 61}
    settings["sources"] = {"events": {"measures": {"zone": "category"}}}
    build = dbt_build(
        folder,
        "--select",
        "+wow_features",
        "--vars",
        json.dumps({"churn_studies": {"wow": settings}}),
    )
    pandas = peer("avatars", "pandas", file=file)
    check_same(
        folder, "from wow_features where as_of = '2008-03-01'", pandas.values, ["customer_id"]
    )
    yield nodes("avatar analysis", build), pandas.from_file()
    yield whole("avatar analysis", build), pandas.from_file()


def rolling(scale: float) -> Iterator[Comparison]:
    """The same 18 features at eight cutoffs in each tool."""
    for shape, (simulate, columns, cutoffs) in SHAPES.items():
        file = simulate(int(EVENTS * scale))
        flags = [word for cutoff in cutoffs[:-1] for word in ("--cutoff", cutoff)]
        folder = project(shape, file, "--horizon-days", "90", "--as-of", cutoffs[-1], *flags)
        without_sampling(folder)
        shutil.copytree(HERE / "cases" / "rolling", folder / "models" / "log", dirs_exist_ok=True)
        build = dbt_build(
            folder, "--select", "+log_features", "--vars", f"number: {columns['number']}"
        )

        job = {"file": file, "cutoffs": cutoffs, "windows": [7, 30, 90], **columns}
        polars = peer("rolling", "polars", **job)
        job["time_format"] = columns["time_format"] if shape == "dense" else "ISO8601"
        featuretools = peer("rolling", "featuretools", **job)
        for tool in (polars, featuretools):
            check_same(folder, "from log_features", tool.values, ["customer_id", "as_of"])
        name = f"rolling features of the {shape} log"
        from_file = nodes(name, build)
        yield from_file, featuretools.from_file()
        yield whole(name, build), featuretools.from_file()
        yield from_file, polars.from_file()
        yield nodes(f"{name}, once loaded", build, without=("input_files",)), polars.from_loaded()
