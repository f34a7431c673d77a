"""Runs a study's own cleaning SQL on rows that are not in its file."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import Any

import duckdb
import pandas as pd

from churnmart.common.sql import exactly, identifier, literal, read_parquet
from churnmart.errors import ChurnmartError

INPUT = "live_rows"


@dataclass(frozen=True)
class Recipe:
    """`sql` reads the table INPUT, whose `columns` are text unless in `types`. It gives `fault`, `customer_id`,
    `churned`, `customer_value` and the model's numbered features."""

    sql: str
    columns: list[str]
    id_column: str | None
    required: list[str]
    numbers: list[str]
    label_column: str | None = None
    types: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Slice:
    """Some rows of a Parquet file, and which of its columns is each field."""

    file: Path
    first: int
    count: int
    headers: dict[str, str]

    def __contains__(self, name: object) -> bool:
        return name in self.headers

    def select(self, columns: str) -> str:
        within = f"file_row_number between {self.first} and {self.first + self.count - 1}"
        return f"select {columns} from {read_parquet([self.file])} where {within}"


Cells = dict[str, Any] | Slice
"""The text of each required column: as lists, or where a file has it."""


def _sealed(*files: Path) -> duckdb.DuckDBPyConnection:
    """A recipe comes out of a database file, so it gets no access to the network or to other files."""
    session = duckdb.connect(config={"threads": 1})
    session.execute("set allowed_paths = ?", [[*map(str, files), *map(exactly, files)]])
    session.execute("set enable_external_access = false; set enable_progress_bar = false")
    return session


class Cleaner:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.session, self.lock = recipe, _sealed(), Lock()
        self.types = {name: recipe.types.get(name, "varchar") for name in recipe.columns}
        columns = ", ".join(f"{identifier(name)} {kind}" for name, kind in self.types.items())
        self.session.execute(f"create table {INPUT} ({columns})")
        # For one row, optimising the query takes ten times as long as running it.
        self.session.execute("pragma disable_optimizer")
        self.session.execute("set lock_configuration = true")
        self.session.execute(f"prepare cleaning as {recipe.sql}")

    def clean(self, cells: Cells, count: int, first_row: int = 1) -> pd.DataFrame:
        """The features of `count` rows, in order."""
        # Positions stand in for ids, which new rows may lack or repeat.
        positions = list(map(str, range(1, count + 1)))
        try:
            rows = (
                self._of_file(cells)
                if isinstance(cells, Slice)
                else self._of_lists(cells, positions)
            )
        except duckdb.Error as error:
            raise ChurnmartError(f"The study's SQL fails on these rows: {error}") from error
        if isinstance(fault := rows["fault"].iloc[0], str):
            position, header, cell = json.loads(fault)
            cause = (
                "is blank" if cell is None or not cell.strip() else f"cannot be read: {cell[:80]!r}"
            )
            raise ChurnmartError(f"Row {first_row + position - 1}: the field {header!r} {cause}.")
        found = rows["customer_id"].tolist()
        if found == positions:
            return rows
        if lost := set(positions) - set(found):
            row = first_row + min(map(int, lost)) - 1
            raise ChurnmartError(f"Row {row} is one that the study's SQL leaves out.")
        return rows.set_index("customer_id").loc[positions].reset_index()

    def _of_file(self, rows: Slice) -> pd.DataFrame:
        cells = {name: identifier(header) for name, header in rows.headers.items()}
        if self.recipe.id_column:
            cells[self.recipe.id_column] = f"(file_row_number + 1 - {rows.first})"
        columns = ", ".join(
            f"{cells.get(name, 'null')}::varchar::{kind} as {identifier(name)}"
            for name, kind in self.types.items()
        )
        with _sealed(rows.file) as session:
            session.execute("set lock_configuration = true")
            session.execute(f"create view {INPUT} as {rows.select(columns)}")
            return session.execute(self.recipe.sql).df()

    def _of_lists(self, cells: dict[str, Any], positions: list[str]) -> pd.DataFrame:
        ids = {self.recipe.id_column: positions} if self.recipe.id_column else {}
        with self.lock:
            # Deleted rows would pile up in a long-running server; rolled-back ones do not.
            self.session.execute("begin")
            try:
                self._fill(cells | ids, len(positions))
                return self.session.execute("execute cleaning").df()
            finally:
                self.session.execute("rollback")

    def _fill(self, cells: dict[str, Any], count: int) -> None:
        names = ", ".join(map(identifier, cells))
        if count == 1:
            values = ", ".join(
                "null" if cell is None else literal(cell) for (cell,) in cells.values()
            )
            self.session.execute(f"insert into {INPUT} ({names}) values ({values})")
        else:
            self.session.register(
                "batch", pd.DataFrame(dict(enumerate(cells.values())), dtype=object)
            )
            self.session.execute(f"insert into {INPUT} ({names}) from batch")
