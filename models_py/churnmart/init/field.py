"""One decision of `init`: how a column is read. It becomes one line of the staging model."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from churnmart.init.macros import macros

IN_WORDS = {
    "any_case True": "in any letter case",
    "blank drop": "a row without one is left out",
    "blank open": "blank while it runs",
    "not_blank ['na']": "NA is a place",
}


@dataclass(frozen=True)
class Field:
    macro: str
    header: str | None
    arguments: dict[str, Any] = field(default_factory=dict)
    name: str = ""
    remark: str = ""

    @classmethod
    def ignored(cls, header: str, reason: str) -> Self:
        return cls("ignore", header, {"reason": reason})

    def called(self, name: str, **arguments: Any) -> Self:
        return replace(self, name=name, arguments=self.arguments | arguments)

    @property
    def call(self) -> str:
        """The Jinja call. Python's `repr` is a Jinja literal too, so any header stays text."""
        header = [] if self.header is None else [repr(self.header)]
        arguments = [f"{name}={value!r}" for name, value in self.arguments.items()]
        return f"churnmart.{self.macro}({', '.join(header + arguments)})"

    @property
    def value_sql(self) -> str:
        """The value that the build will read, from a table aliased `raw`."""
        return str(getattr(macros(), self.macro)(self.header, **self.arguments))

    @property
    def cell_sql(self) -> str:
        """The same, in a survey's table of a column's values."""
        return replace(self, header="cell").value_sql

    @property
    def details(self) -> str:
        if self.macro == "ignore":
            return str(self.arguments["reason"])
        said = (
            IN_WORDS.get(f"{name} {value}", f"{name.replace('_', ' ')} {value!r}")
            for name, value in self.arguments.items()
        )
        return self.remark or ", ".join(said)
