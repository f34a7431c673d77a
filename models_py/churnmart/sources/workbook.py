"""Excel and OpenDocument workbooks."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from churnmart.errors import ChurnmartError
from churnmart.sources import sheet_reader
from churnmart.sources.limits import MAX_WORKBOOK_MEMORY, allowance

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def rows(path: Path, sheet: str | None) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of the named sheet, or of the one that holds the data."""
    memory = allowance(MAX_WORKBOOK_MEMORY, path)
    command = [sys.executable, "-P", "-X", "utf8", sheet_reader.__file__, str(path), str(memory)]
    with TemporaryFile("w+", encoding="utf-8", newline="") as spool:
        reader = subprocess.run(
            [*command, *([sheet] if sheet else [])],
            stdout=spool,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            check=False,
        )
        if reader.returncode == sheet_reader.REFUSED and "Cell limit" not in reader.stderr:
            raise ChurnmartError(f"{path} {reader.stderr.strip()}")
        if reader.returncode:
            raise ChurnmartError(
                f"{path} cannot be read in {memory // 10**6:,} MB of memory, the limit for a workbook of "
                "its size. A stray cell far below or beside the table does that: press Ctrl+End to find "
                "it, and delete it. Or save the sheet as CSV."
            )
        spool.seek(0)
        yield from ((int(number), cells) for number, *cells in csv.reader(spool))
