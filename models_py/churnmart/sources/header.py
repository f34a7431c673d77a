"""Finds the header among a table's first rows, and makes its cells into column names."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from churnmart.errors import ChurnmartError
from churnmart.sources.limits import MAX_COLUMNS, MAX_TITLE_ROWS

UNNAMED = "(column {})"


def header_position(rows: Sequence[Sequence[str]], path: Path) -> int:
    """The first row that spans the table: a title, a date or a row of group names does not."""
    filled = [[place for place, cell in enumerate(row, 1) if cell.strip()] for row in rows]
    if not any(filled):
        raise ChurnmartError(f"{path} is empty.")
    # Of the fuller rows, not the fullest, which may be a broken one.
    width = _upper([len(places) for places in filled if places])
    reach = _upper([places[-1] for places in filled if places])
    for position, places in enumerate(filled[: MAX_TITLE_ROWS + 1]):
        # An index column has no name, and neither may a column of notes at the far end.
        named = len(places) + (places[:1] == [2] and width > 1)
        if places and named >= 0.75 * width and places[-1] >= 0.75 * reach:
            return position
    raise ChurnmartError(f"{path} has no header in its first {MAX_TITLE_ROWS} rows.")


def tidy(header: str) -> str:
    return " ".join(normalize("NFC", header).replace("\0", "").split())


def check_width(columns: int, path: Path) -> None:
    if columns > MAX_COLUMNS:
        raise ChurnmartError(f"{path} has more columns than the limit of {MAX_COLUMNS:,}.")


def column_names(header: Sequence[str], path: Path) -> list[str]:
    """Trimmed, and made distinct: DuckDB does not tell `Plan` from `plan`."""
    check_width(len(header), path)
    # A column of such a name would hide the one that DuckDB gives every table or file.
    seen = Counter(["rowid", "file_index", "file_row_number"])
    names = []
    for place, cell in enumerate(header, 1):
        name = tidy(cell) or UNNAMED.format(place)
        seen[name.lower()] += 1
        count = seen[name.lower()]
        names.append(name if count == 1 else f"{name} (duplicate {count})")
    return names


def _upper(sizes: list[int]) -> int:
    return sorted(sizes)[round(0.8 * (len(sizes) - 1))]
