"""Where a user's data is: a path or a glob, with a sheet or a table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from churnmart.errors import ChurnmartError
from churnmart.sources import records, typed, workbook
from churnmart.sources.delimited import DelimitedFile


@dataclass(frozen=True)
class Identity:
    """How a dated row is known again in the next export: by its customer and its time, read from `raw`."""

    headers: list[str]
    customer_sql: str
    time_sql: str


@dataclass(frozen=True)
class Source:
    path: Path
    sheet: str | None = None
    table: str | None = None

    @classmethod
    def from_setting(cls, setting: str | dict[str, Any], project: Path) -> Self:
        given = setting if isinstance(setting, dict) else {"path": setting}
        if unknown := given.keys() - {"path", "sheet", "table"}:
            raise ChurnmartError(f"A file takes path, sheet and table, not {sorted(unknown)}.")
        sheet, table = (str(given[key]) if key in given else None for key in ("sheet", "table"))
        return cls(project / Path(given["path"]).expanduser(), sheet, table)

    def favours_decimal_point(self) -> bool:
        """Where the comma is the decimal mark, programs do not separate cells with it."""
        path = self.files()[0]
        others = (*typed.PARQUET, *typed.DATABASE, *workbook.SUFFIXES, *records.SUFFIXES)
        return suffix_of(path) in others or DelimitedFile(path).delimiter == ","

    def files(self) -> list[Path]:
        """The file of that very name, such as `c[1].csv`, or else those that the glob matches."""
        if self.path.is_file():
            return [self.path]
        folder = next(parent for parent in self.path.absolute().parents if parent.is_dir())
        pattern = str(self.path.absolute().relative_to(folder))
        if found := sorted(path for path in folder.glob(pattern) if path.is_file()):
            return found
        raise ChurnmartError(f"There is no file {self.path}.")


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix
