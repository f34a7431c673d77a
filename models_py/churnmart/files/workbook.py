"""Excel and OpenDocument workbooks."""

import re
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from churnmart.errors import ChurnmartError

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def rows(path: Path, sheet: str | None) -> Iterator[tuple[int, list[str]]]:
    """The numbered rows of the named sheet, or of the one that holds the data."""
    try:
        workbook = CalamineWorkbook.from_path(path)
        names = workbook.sheet_names
        if sheet is not None:
            names = [name for name in names if name.strip().lower() == sheet.strip().lower()]
            if not names:
                raise ChurnmartError(f"{path} has no sheet {sheet!r}, only {workbook.sheet_names}.")
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except CalamineError as error:
        raise ChurnmartError(f"{path} cannot be read as a workbook: {error}") from None

    largest, *others = sorted(sheets, key=lambda found: -found.height * found.width)
    # Notes and summaries are small beside the data. Two large sheets are a choice to make.
    if rivals := [other.name for other in others if 3 * other.height > largest.height > 0]:
        raise ChurnmartError(
            f"{path} has several sheets that could hold the data: {[largest.name, *rivals]}. "
            "Name one with --sheet."
        )
    for number, row in enumerate(largest.iter_rows() if largest.height else [], 1):
        yield number, [_text(cell) for cell in row]


def _text(cell: object) -> str:
    """A workbook stores the id 7 as 7.0, and shows no more than 15 digits of any number."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return re.sub(r"^(\d{4}-\d\d-\d\d) 00:00:00$", r"\1", str(cell))
