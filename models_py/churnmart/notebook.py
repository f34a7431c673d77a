"""`init` and `dbt build` for data frames: the same project and the same build."""

import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import duckdb
import pandas as pd

from churnmart import cli
from churnmart.common import yaml_files
from churnmart.errors import ChurnmartError
from churnmart.init.naming import snake_case
from churnmart.init.options import Options
from churnmart.init.planning import study_name

STUDY = "churn"


def build(
    directory: Path | None, settings: dict[str, Any], options: dict[str, Any]
) -> dict[str, pd.DataFrame]:
    if directory is None:
        with TemporaryDirectory() as scratch:
            return build(Path(scratch), settings, options)
    directory = directory.resolve()
    study = study_name(Options(directory, options.get("study", STUDY)))
    data = directory / "data" / study
    frames: dict[Path, pd.DataFrame] = {}
    flags = list(_flags(options | {"study": study}, data, frames))
    # The same cell can be run again, on new rows: the project then keeps its edits, its history and its model.
    said = "\n".join(flags).replace(str(directory), "")
    remembered = data / "options.txt"
    if remembered.exists() and remembered.read_text("utf-8") != said:
        raise ChurnmartError(
            f"The study {study} in {directory} has other options. Pass another study or directory."
        )
    data.mkdir(parents=True, exist_ok=True)
    (data / ".gitignore").write_text("*.parquet\n")
    for path, frame in frames.items():
        _save(frame, path)
    if not remembered.exists():
        try:
            cli.init.main([str(directory), *flags], standalone_mode=False)
        except click.ClickException as error:
            raise ChurnmartError(error.format_message()) from None
        remembered.write_text(said, "utf-8")
    config = yaml_files.load(directory / "dbt_project.yml")
    yaml_files.section(config, "vars", "churn_studies", study).update(settings)
    yaml_files.save(directory / "dbt_project.yml", config)
    _run_dbt(directory)
    with duckdb.connect(directory / "churn.duckdb", read_only=True) as database:
        return {
            name: database.table(name).df() for (name,) in database.sql("show tables").fetchall()
        }


def _flags(options: dict[str, Any], data: Path, frames: dict[Path, pd.DataFrame]) -> Iterator[str]:
    """As the command line has them. Each frame is added to `frames`, under the file that its flag names."""
    known = {option.name: option for option in cli.init.params if isinstance(option, click.Option)}
    for name, given in options.items():
        if name not in known:
            raise ChurnmartError(
                f"{name} is no option of init. These are: {', '.join(map(str, known))}."
            )
        flag = known[name].opts[0]
        if isinstance(given, bool):
            yield from [flag] if given else known[name].secondary_opts
            continue
        for key, value in _items(given):
            if isinstance(value, pd.DataFrame):
                stem = snake_case(key or name)
                while (path := data / f"{stem}.parquet") in frames:
                    stem += "_2"
                frames[path] = value
                yield f"{flag}={path}"
            elif value is not None:
                text = value.date() if isinstance(value, datetime) else value
                yield f"{flag}={key}={text}" if key else f"{flag}={text}"


def _items(given: Any) -> Iterable[tuple[str | None, Any]]:
    if isinstance(given, Mapping):
        return given.items()
    return ((None, one) for one in (given if isinstance(given, list | tuple) else [given]))


def _save(frame: pd.DataFrame, path: Path) -> None:
    frame = frame.reset_index(drop=not any(frame.index.names))
    # DuckDB would go by the first values of a column that holds any objects.
    texts = {name: "string" for name, kind in frame.dtypes.items() if kind == "object"}
    with duckdb.connect() as session:
        session.from_df(frame.astype(texts)).write_parquet(str(path))


def _run_dbt(directory: Path) -> None:
    """In a process of its own, since dbt keeps the warehouse open and changes the working directory."""
    command = [
        sys.executable,
        "-c",
        "from dbt.cli.main import cli; cli()",
        "build",
        "--quiet",
        "--no-use-colors",
        "--profiles-dir",
        ".",
    ]
    done = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ChurnmartError(f"The build failed.\n{(done.stdout + done.stderr).strip()[-3000:]}")
