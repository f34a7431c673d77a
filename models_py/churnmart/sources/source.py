"""Where a user's data is: a path, a glob or a URL, with a sheet or a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from churnmart.errors import ChurnmartError
from churnmart.sources import databases, records, typed, workbook
from churnmart.sources.delimited import DelimitedFile
from churnmart.sources.files import File, local_files, stored_files

SECRET = r"://[^/@]*:[^#]*@|[?&;](\w*password|pwd|\w*token|sig|[\w-]*signature|\w*secret\w*|private_?key)="


@dataclass(frozen=True)
class Identity:
    """How a dated row is known again in the next export: by its customer and its time, read from `raw`."""

    headers: list[str]
    customer_sql: str
    time_sql: str


@dataclass(frozen=True)
class Source:
    path: Path | str
    """Text is a URL: that of a database's table, or of files in an object store."""
    sheet: str | None = None
    table: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.path, str) and re.search(SECRET, self.path, re.IGNORECASE):
            raise ChurnmartError(
                "A URL must hold no password or token, since it is saved in the project and in logs. Put a "
                f"database's password in {databases.PASSWORD}, and an object store's keys in its usual variables."
            )

    @classmethod
    def of(
        cls, given: str, folder: Path, sheet: str | None = None, table: str | None = None
    ) -> Self:
        """A relative path starts in `folder`, and so does that of a SQLite file."""
        if given.startswith(databases.SQLITE):
            file, mark, name = given.removeprefix(databases.SQLITE).rpartition("#")
            return cls(
                f"{databases.SQLITE}{folder / Path(file).expanduser()}{mark}{name}"
                if file
                else given
            )
        return cls(given if "://" in given else folder / Path(given).expanduser(), sheet, table)

    @classmethod
    def from_setting(cls, setting: str | dict[str, Any], project: Path) -> Self:
        given = setting if isinstance(setting, dict) else {"path": setting}
        if unknown := given.keys() - {"path", "sheet", "table"}:
            raise ChurnmartError(f"A file takes path, sheet and table, not {sorted(unknown)}.")
        sheet, table = (str(given[key]) if key in given else None for key in ("sheet", "table"))
        return cls.of(given["path"], project, sheet, table)

    @property
    def is_database(self) -> bool:
        return isinstance(self.path, str) and self.path.partition("://")[0] in databases.DRIVERS

    @property
    def name(self) -> str:
        """That of its table or its file, or of a glob's folder where the files' own has no letters."""
        if self.is_database or self.table:
            return re.split(r"[#.]", self.table or str(self.path))[-1]
        stems = (re.split(r"[*?[.]", part)[0] for part in reversed(Path(self.path).parts))
        return next((stem for stem in stems if re.search(r"[^\W\d_]", stem)), "log")

    def favours_decimal_point(self) -> bool:
        """Where the comma is the decimal mark, programs do not separate cells with it."""
        others = (*typed.PARQUET, *typed.DATABASE, *workbook.SUFFIXES, *records.SUFFIXES)
        if self.is_database or suffix_of(Path((file := self.files()[0]).name)) in others:
            return True
        with file.at_hand() as path:
            return DelimitedFile(path).delimiter == ","

    def files(self) -> Sequence[File]:
        return stored_files(self.path) if isinstance(self.path, str) else local_files(self.path)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
