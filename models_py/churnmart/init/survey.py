"""A file's columns, each counted by value once, so that every later question is cheap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection
from duckdb.sqltypes import DuckDBPyType

from churnmart.common.sql import identifier
from churnmart.errors import ChurnmartError
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import snake_case, table_prefix
from churnmart.sources import Identity, Source, load
from churnmart.sources.header import tidy

SAMPLE_VALUES = 300
MANY, SMALL_PART_BYTES = 100, 100_000
YES = {"yes", "y", "true", "t", "1"}
NO = {"no", "n", "false", "f", "0"}


@dataclass(frozen=True)
class Column:
    session: DuckDBPyConnection
    header: str
    name: str
    """What tells its meaning: the header, without the name of the rows' own table before it."""
    cells: str
    """A table of the values that are not blank: `cell`, and its row count `n`."""
    rows: int
    filled: int
    distinct: int
    sample: list[str]

    @property
    def is_flag(self) -> bool:
        return 0 < self.distinct <= 8 and self.words() <= YES | NO

    @property
    def is_filled_sql(self) -> str:
        return f"(not {macros().is_blank(f'{identifier(self.header)}::varchar')})"

    def words(self) -> set[str]:
        """The sampled values, in lower case."""
        return {cell.lower().removesuffix(".0") for cell in self.sample}

    def one(self, select: str, where: str = "true") -> Any:
        return self.session.sql(
            f"select {select} from {self.cells} as raw where {where}"
        ).fetchall()[0][0]

    def count(self, condition: str) -> int:
        """The rows whose cell meets the condition."""
        return int(self.one("coalesce(sum(n), 0)", condition))

    def in_sample(self, conditions: Sequence[str], sample: list[str] | None = None) -> list[int]:
        """For each condition, the sampled values that meet it."""
        counts = ", ".join(f"count(case when {condition} then 1 end)" for condition in conditions)
        query = f"select {counts} from (select unnest(?::varchar[]) as cell)"
        return list(self.session.execute(query, [sample or self.sample]).fetchall()[0])

    def commonest(self, value: str, limit: int, where: str = "true") -> dict[str, int]:
        query = (
            f"select {value} as v, sum(n) as rows from {self.cells} as raw where {where} group by v"
        )
        return dict(self.session.sql(f"{query} order by rows desc, v limit {limit}").fetchall())


class Survey:
    def __init__(
        self, session: DuckDBPyConnection, source: Source, name: str, scratch: Path, is_log: bool
    ) -> None:
        self.session, self.source, self.name = session, source, name
        self.scratch, self.is_log = scratch, is_log
        self.files = 1 if source.is_database else len(source.files())
        self._parts: list[Path] = []
        self._load(None)
        kinds = dict(zip(self.raw.columns, self.raw.types, strict=True))
        prefix = table_prefix(list(kinds))
        self.columns = [
            self._column(place, header, header.removeprefix(prefix), kind)
            for place, (header, kind) in enumerate(kinds.items())
        ]

    def identify(self, customer: Field, time: Field) -> None:
        """Once these are known, overlapping files can be read as the build will read them."""
        if self.files > 1:
            self._load(
                Identity(
                    [str(customer.header), str(time.header)], customer.value_sql, time.value_sql
                )
            )

    def find(self, given: str) -> Column | None:
        """The column that the user means, whatever its case and the spaces around it."""
        wanted = tidy(given)
        for spell in (str, str.lower, snake_case):
            matches = [c for c in self.columns if spell(c.header) == spell(wanted) != ""]
            if len(matches) == 1:
                return matches[0]
        return None

    def named(self, given: str, flag: str) -> Column:
        if column := self.find(given):
            return column
        nearest = get_close_matches(tidy(given), self.raw.columns, n=5, cutoff=0)
        raise self.error(f"{flag} names no column: {given!r}. The nearest are {quoted(nearest)}.")

    def say_the_same(self, one: Column, other: Column, exactly: bool) -> bool:
        """Two columns are equal in every row or, unless `exactly`, name the same things, as an id and a name do."""
        if (one.filled, one.distinct) != (other.filled, other.distinct):
            return False
        pair = f"{identifier(one.header)}::varchar, {identifier(other.header)}::varchar"
        pairs = self.raw.select(f"[{pair}] as pair").filter("pair[1] != ''").distinct()
        is_alike = "pair[1] = pair[2] or try_cast(pair[1] as double) = try_cast(pair[2] as double)"
        ((count, equal),) = pairs.aggregate(f"count(*), count(*) filter ({is_alike})").fetchall()
        return bool(count == equal if exactly else count == one.distinct < one.filled / 2)

    def is_filled_with(self, column: Column, other: Column) -> bool:
        """Whether it is filled far more often, or far less, in the rows where the other is."""
        if column.filled == column.rows or other.filled == other.rows:
            return False
        own, theirs = column.is_filled_sql, other.is_filled_sql
        ((link,),) = self.raw.aggregate(f"corr({own}::integer, {theirs}::integer)").fetchall()
        return bool(abs(link or 0) > 0.5)

    def only(self, ranks: Iterable[Sequence[Column]], what: str, flag: str) -> Column | None:
        """The one column of the first rank that has any. Two are a choice for the user."""
        for columns in ranks:
            if len(columns) > 1:
                raise self.ask(what, flag, columns)
            if columns:
                return columns[0]
        return None

    def ask(self, what: str, flag: str, candidates: Sequence[Column]) -> ChurnmartError:
        listed = quoted(column.header for column in (candidates or self.columns)[:20])
        return self.error(f"cannot tell which column is {what}. Pass {flag}; candidates: {listed}.")

    def error(self, message: str) -> ChurnmartError:
        return ChurnmartError(f"{self.source.path}: {message}")

    def _load(self, identity: Identity | None) -> None:
        loaded = load(self.session, self.source, self.scratch, not self.is_log, identity=identity)
        self.left_out = loaded.left_out
        if loaded.parts == self._parts:
            return
        self._parts, self._from = loaded.parts, f"from ({loaded.sql})"
        size = sum(part.stat().st_size for part in loaded.parts)
        if len(loaded.columns) > MANY or MANY < len(loaded.parts) > size / SMALL_PART_BYTES:
            # Else each query would read the description of every column and file again.
            self.session.execute(f"create or replace temp table {self.name}_rows as {loaded.sql}")
            self._from = f"from {self.name}_rows"
        self.raw = self.session.sql(self._from)
        self.rows: int = self.raw.count("*").fetchall()[0][0]

    def _column(self, place: int, header: str, name: str, kind: DuckDBPyType) -> Column:
        cells = f"{self.name}_{place}"
        self.session.execute(f"""
            create temp table {cells} as
            from (
                select {_as_text(header, kind)} as cell, count(*) as n
                {self._from} group by {identifier(header)}
            )
            where length(cell) > 12 and trim(cell) != '' or not {macros().is_blank("cell")}
        """)
        filled, distinct, sample = self.session.sql(f"""
            select coalesce(sum(n), 0), count(*), min_by(cell, hash(cell), {SAMPLE_VALUES}) from {cells}
        """).fetchall()[0]
        sample = [cell.strip() for cell in sample or []]
        return Column(self.session, header, name, cells, self.rows, filled, distinct, sample)


def _as_text(header: str, kind: DuckDBPyType) -> str:
    text = f"{identifier(header)}::varchar"
    return f"regexp_replace({text}, '[.]0$', '')" if kind.id in ("float", "double") else text


def quoted(texts: Iterable[str]) -> str:
    return ", ".join(map(repr, texts))
