"""Writes a workbook's sheet as CSV, each row after its number: sheet_reader.py FILE BYTES [SHEET]

This runs as a program of its own, held to BYTES of memory. calamine lays a sheet out in full, from
its first cell to its last, and ends the process that it is in when the memory runs out.
"""

import csv
import sys
from collections.abc import Iterable, Sequence

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

REFUSED = 3


def data_sheet(workbook: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The named sheet, or the visible one that is much the largest."""
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
        and (
            sheet.name.strip().lower() == wanted.strip().lower()
            if wanted
            else sheet.visible == SheetVisibleEnum.Visible
        )
    ]
    if not names:
        asked = f"sheet {wanted!r}" if wanted else "visible sheet"
        raise LookupError(f"has no {asked}. Name one of {workbook.sheet_names} with --sheet.")
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    largest, *others = sorted(sheets, key=lambda found: -found.height * found.width)
    # Notes and summaries are small beside the data. Two large sheets are a choice to make.
    if rivals := [other.name for other in others if 3 * other.height > largest.height > 0]:
        raise LookupError(
            f"has several sheets that could hold the data: {[largest.name, *rivals]}. "
            "Name one with --sheet."
        )
    return largest


def text(cell: object) -> str:
    """A workbook stores the id 7 as 7.0, and shows no more than 15 digits of any number."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    if isinstance(cell, CellError):
        return cell.value
    return cell if isinstance(cell, str) else str(cell).removesuffix(" 00:00:00")


def main(path: str, memory: str, wanted: str | None = None) -> None:
    if sys.platform == "linux":
        import resource

        allowed = [int(memory), *resource.getrlimit(resource.RLIMIT_DATA)]
        limit = min(size for size in allowed if size != resource.RLIM_INFINITY)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    try:
        sheet = data_sheet(CalamineWorkbook.from_path(path), wanted)
    except (CalamineError, LookupError, OSError) as error:
        cause = "" if isinstance(error, LookupError) else "cannot be read as a workbook: "
        print(f"{cause}{error}", file=sys.stderr)
        sys.exit(REFUSED)
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_ALL)
    rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True) if sheet.height else []
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            writer.writerow([number, *map(text, row)])


if __name__ == "__main__":
    main(*sys.argv[1:])
