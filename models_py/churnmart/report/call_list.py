"""The call list as a file for a spreadsheet."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from churnmart.common.spreadsheet import harmless
from churnmart.errors import ChurnmartError
from churnmart.sources import workbook
from churnmart.sources.delimited import DelimitedFile

MAX_SHEET_ROWS = 1_048_576


def failures(connection: DuckDBPyConnection, studies: list[str]) -> dict[str, str]:
    """Why a study has no list, for those that have none."""
    failed = (
        "select study, min(message) from model_checks where status = 'fail' group by 1 order by 1"
    )
    found = connection.sql(failed).fetchall()
    return {name: f"Study {name} has no call list. {why}" for name, why in found if name in studies}


def writer_for(output: Path) -> Callable[[DuckDBPyConnection, Path], None]:
    """Refuses a file that it would be wrong to write, or to replace."""
    writers = {".csv": _write_csv, ".xlsx": _write_workbook}
    if output.suffix.lower() not in writers:
        raise ChurnmartError(f"The call list is a .csv or an .xlsx file, which {output} is not.")
    if output.is_file() and output.stat().st_size and not _may_replace(output):
        raise ChurnmartError(
            f"{output} holds something other than a call list, and would be lost. Choose another file."
        )
    return writers[output.suffix.lower()]


def _may_replace(file: Path) -> bool:
    """An earlier call list, or a file too short to be a table."""
    with suppress(ChurnmartError, UnicodeError):
        is_csv = file.suffix.lower() == ".csv"
        first = list(islice(DelimitedFile(file).rows() if is_csv else workbook.rows(file, None), 2))
        return (is_csv and len(first) < 2) or any(
            row[:2] == ["study", "call_rank"] for _, row in first
        )
    return False


def _rows(result: DuckDBPyConnection) -> Iterator[Sequence[Any]]:
    yield [column[0] for column in result.description]
    while rows := result.fetchmany(10_000):
        yield from rows


def _write_csv(result: DuckDBPyConnection, path: Path) -> None:
    # Excel takes a file for UTF-8 only if it begins with the mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(harmless, row) for row in _rows(result))


def _write_workbook(result: DuckDBPyConnection, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Call list")

    def as_text(value: str) -> Any:
        """Left to itself, openpyxl stores text that begins with = as a formula."""
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"
        return cell

    for number, row in enumerate(_rows(result), 1):
        if number > MAX_SHEET_ROWS:
            raise ChurnmartError(
                f"A sheet holds at most {MAX_SHEET_ROWS:,} rows. Write a .csv file."
            )
        sheet.append([as_text(value) if isinstance(value, str) else value for value in row])
    book.save(path)
