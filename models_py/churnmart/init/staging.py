"""A staging model in the making: its fields, then the steps that settle what a row stands for.

Each step is plain SQL, and is run here as it is added, so that the next decision sees its result and the
user is told the rows and money that it moves.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from churnmart.common.sql import literal
from churnmart.init.columns import ColumnReader
from churnmart.init.field import Field
from churnmart.init.macros import render
from churnmart.init.naming import Names, mentions
from churnmart.init.survey import Column


@dataclass(frozen=True)
class Step:
    name: str
    why: str
    sql: str
    rows: int
    money: tuple[float | None, float | None]
    """That of the rows that it moves, before and after."""


def text(value: str) -> str:
    """A user's word as a SQL string in a file that Jinja renders."""
    is_plain = value.replace(" ", "").replace("_", "").isalnum()
    return literal(value) if is_plain else f"{{{{ churnmart.text_value({value!r}) }}}}"


def call(macro: str, *arguments: str) -> str:
    return f"{{{{ churnmart.{macro}({', '.join(map(repr, arguments))}) }}}}"


class Staging:
    def __init__(self, reader: ColumnReader, names: Names, once: bool = False) -> None:
        """With `once`, equal rows are one."""
        self.reader, self.survey, self.names, self.once = reader, reader.survey, names, once
        self.fields: list[Field] = []
        self.steps: list[Step] = []
        self.helpers: list[str] = []
        """The columns that only serve the steps, and that the model leaves out in the end."""
        self.amount: str | None = None
        """The column that holds the money so far."""
        self._made: set[str] = set()
        self._table: str | None = None

    @property
    def last(self) -> str:
        return self.steps[-1].name if self.steps else "typed"

    def unread(self, pattern: str = ".*", but: str = "$^", or_empty: bool = False) -> list[Column]:
        """The columns that no field reads yet, of those with such a name and any value."""
        taken = {field.header for field in self.fields}
        return [
            column
            for column in self.survey.columns
            if (column.filled or or_empty)
            and column.header not in taken
            and mentions(column.name, pattern)
            and not mentions(column.name, but)
        ]

    def read(self, field: Field, name: str | None = None) -> str:
        """Adds a field for the steps to use, and gives its name. Without a name it is a helper."""
        for known in self.fields:
            if not name and known.call == field.call:
                return known.name
        self.fields.append(field.called(name or self.names.claim(str(field.header))))
        self.helpers += [] if name else [self.fields[-1].name]
        self._table = None
        return self.fields[-1].name

    def date_field(self, column: Column, flag: str = "") -> Field:
        """Where a column is empty so far, its dates will be written as the rows' own time is."""
        if column.filled:
            return self.reader.date(column, flag or column.header)
        time = next(f for f in self.fields if f.name in ("started_on", "occurred_at"))
        arguments = {name: value for name, value in time.arguments.items() if name != "blank"}
        return Field("date", column.header, arguments)

    def identify(self, time: Field) -> None:
        """Reads the rows' time. With the customer, it tells which rows of overlapping files are the same."""
        self.survey.identify(self.fields[0], time)
        self.survey.session.execute(f"drop table if exists {self.survey.name}_raw")
        self._made.clear()
        self.read(time, time.name)

    def forget(self, name: str) -> None:
        """Takes back a helper that no step uses."""
        self.fields = [field for field in self.fields if field.name != name]
        self.helpers.remove(name)
        self.names.taken.remove(name)
        self._made.discard(f'"{self.survey.name} {name}"')
        self._table = None

    @contextmanager
    def trying(self, field: Field) -> Iterator[str]:
        """A field to ask about, before it is known whether a step will use it."""
        known, name = len(self.fields), self.read(field)
        yield name
        if len(self.fields) > known:
            self.forget(name)

    def has(self, name: str) -> bool:
        return name in self.survey.session.table(self._current()).columns

    def flag(self, pattern: str, but: str = "$^") -> str | None:
        """Reads the first yes-or-no column of such a name."""
        for column in self.unread(pattern, but):
            if column.is_flag:
                return self.read(Field("flag", column.header))
        return None

    def ask(self, select: str, rows: str = "from rows") -> tuple[Any, ...]:
        """One row of figures about the rows as they are now, which `rows` can name."""
        query = f"with rows as (from {self._current()}) select {select} {rows}"
        return tuple(self.survey.session.sql(render(query)).fetchall()[0])

    def count(self, condition: str) -> int:
        return int(
            self.ask("count(*)", f"from (select ({condition}) as holds from rows) where holds")[0]
        )

    def drop(self, name: str, why: str, condition: str, windowed: bool = False) -> None:
        sql = f"select * from {self.last}\n{'qualify' if windowed else 'where'} ({condition}) is not true"
        flagged = f"select {self.amount or 'null::double'} as money, {condition} as holds from rows"
        rows, money = self.ask("count(*), sum(money)", f"from ({flagged}) where holds")
        self._add(Step(name, why, sql, rows, (money, money and 0)))

    def price(self, name: str, why: str, amount: str) -> None:
        """The money anew. A log gets it in a column of its own, so that Spark and added days can follow."""
        if self.once:
            return self.change(name, why, amount=amount)
        column = self.names.claim(f"amount {name}")
        rows, *money = self.ask(
            "count(*), sum(before), sum(after)",
            f"from (select {self.amount} as before, {amount} as after from rows) where before is distinct from after",
        )
        self._add(
            Step(
                name,
                why,
                f"select\n    *,\n{indent(amount, '    ')} as {column}\nfrom {self.last}",
                rows,
                (money[0], money[1]),
            )
        )
        self.helpers.append(column)
        self.amount = column

    def derive(self, name: str, why: str, **columns: str) -> list[str]:
        """A step that only adds helpers. Gives their names."""
        named = {self.names.claim(key): sql for key, sql in columns.items()}
        listed = "".join(f",\n    {sql} as {key}" for key, sql in named.items())
        self._add(Step(name, why, f"select\n    *{listed}\nfrom {self.last}", 0, (None, None)))
        self.helpers += named
        return list(named)

    def append(self, name: str, why: str, sql: str) -> None:
        """A step that adds rows without money."""
        before = self.count("true")
        self._add(Step(name, why, sql, 0, (None, None)))
        self.steps[-1] = Step(name, why, sql, self.count("true") - before, (None, None))

    def change(self, name: str, why: str, **columns: str) -> None:
        """Sets columns, old or new. `own` is the row."""
        items = {key: f"{sql} as {key}" for key, sql in columns.items()}
        old, new = (
            [item for key, item in items.items() if self.has(key) == is_old]
            for is_old in (True, False)
        )
        star = "* replace (\n" + indent(",\n".join(old), "    ") + "\n)" if old else "*"
        listed = indent(",\n".join([star, *new]), "    ")
        self.reshape(
            name, why, f"select\n{listed}\nfrom {self.last}{' as own' if 'own.' in listed else ''}"
        )

    def reshape(self, name: str, why: str, sql: str) -> None:
        """Any step on a subscription list. A row has moved if its dates or its amount have."""
        before = self._key()
        self._add(Step(name, why, sql, 0, (None, None)))
        after = self._key()
        (rows, old), (_, new) = (
            self.ask("count(*), coalesce(sum(money), 0)", f"from ({one} except all {other})")
            for one, other in ((before, after), (after, before))
        )
        self.steps[-1] = Step(name, why, sql, rows, (old, new) if self.amount else (None, None))

    def _key(self) -> str:
        end, money = (name if self.has(name) else "null" for name in ("ended_on", "amount"))
        return f"select customer_id, started_on, {end}::date, {money}::double as money from {self._current()}"

    def _add(self, step: Step) -> None:
        self._table = self._run(step, self._current(), self.last)
        self.steps.append(step)

    def _run(self, step: Step, table: str, name: str) -> str:
        made = f"{self.survey.name}_{step.name}"
        query = f"with {name} as (from {table}) from ({render(step.sql)})"
        # A log is too long to copy for each step, and its steps are cheap.
        self.survey.session.execute(
            f"create or replace temp {'table' if self.once else 'view'} {made} as {query}"
        )
        return made

    def _current(self) -> str:
        """Each field is worked out once, into a table of its own."""
        if self._table:
            return self._table
        session, prefix = self.survey.session, self.survey.name
        raw = f"({self.survey.raw.sql_query()})"
        if self.once:
            content = "columns(lambda name: name != '(column 1)')"
            session.execute(
                f"create temp table if not exists {prefix}_raw as select distinct {content} from {raw}"
            )
            raw = f"{prefix}_raw"
        tables = {f'"{prefix} {field.name}"': field for field in self.fields}
        for table in tables.keys() - self._made:
            field = tables[table]
            session.execute(
                f"create or replace temp table {table} as select {field.value_sql} as {field.name} from {raw} as raw"
            )
            self._made.add(table)
        needed = [
            f"{f.name} is not null" for f in self.fields if f.arguments.get("blank") == "drop"
        ]
        self._table, name = f"{prefix}_typed", "typed"
        session.execute(f"""
            create or replace temp view {self._table} as
            from {" positional join ".join(tables)} where {" and ".join(["true", *needed])}
        """)
        for step in self.steps:
            self._table, name = self._run(step, self._table, name), step.name
        return self._table
