"""Runs a study's own cleaning SQL on rows that are not in its file."""

import json
from dataclasses import dataclass, field
from typing import Any

import duckdb
import pandas as pd

from churnmart.common.sql import identifier, literal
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


class Cleaner:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        # The SQL comes out of a database file, so it gets no access to files or the network.
        self.session = duckdb.connect(config={"enable_external_access": False, "threads": 1})
        columns = ", ".join(
            f"{identifier(name)} {recipe.types.get(name, 'varchar')}" for name in recipe.columns
        )
        self.session.execute(f"create table {INPUT} ({columns})")
        # For one row, optimising the query takes ten times as long as running it.
        self.session.execute("pragma disable_optimizer")
        self.session.execute("set lock_configuration = true")
        self.session.execute(f"prepare cleaning as {recipe.sql}")

    def clean(self, cells: dict[str, Any], count: int, first_row: int = 1) -> pd.DataFrame:
        """The features of `count` rows, in order. `cells` has a list of text for each required column."""
        # Positions stand in for ids, which new rows may lack or repeat.
        positions = [str(position) for position in range(1, count + 1)]
        cells = cells | ({self.recipe.id_column: positions} if self.recipe.id_column else {})
        # Deleted rows would pile up in a long-running server; rolled-back ones do not.
        self.session.execute("begin")
        try:
            self._fill(cells, count)
            rows = self.session.execute("execute cleaning").df()
        except duckdb.Error as error:
            raise ChurnmartError(f"The study's SQL fails on these rows: {error}") from error
        finally:
            self.session.execute("rollback")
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
