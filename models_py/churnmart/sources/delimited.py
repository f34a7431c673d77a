"""CSV and its kin. DuckDB reads a regular UTF-8 file directly; any other is rewritten as one."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

import chardet

from churnmart.common.sql import exactly, literal
from churnmart.errors import ChurnmartError
from churnmart.sources.header import column_names, header_position
from churnmart.sources.limits import MAX_LINE_BYTES, check_unpacked, open_bytes
from churnmart.sources.summaries import names_a_total

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
DELIMITERS = ",;\t|"
ALIGNED = " "
SAMPLE_ROWS = 200

csv.field_size_limit(MAX_LINE_BYTES)


@dataclass(frozen=True)
class Layout:
    """A UTF-8 file that DuckDB can be told how to read."""

    path: Path
    delimiter: str
    skipped_lines: int
    names: list[str]
    is_rewritten: bool = False

    @property
    def sql(self) -> str:
        return self.sql_for([self.path])

    def sql_for(self, paths: Iterable[Path]) -> str:
        """For files that are all laid out as this one."""
        listed = ", ".join(literal(exactly(path)) for path in paths)
        columns = ", ".join(f"{literal(name)}: 'varchar'" for name in self.names)
        compression = "gzip" if self.path.suffix.lower() == ".gz" else "none"
        # DuckDB would take a line break inside the first row's quotes for the file's line end.
        line_end = r", new_line = '\r\n'" if self.is_rewritten else ""
        return f"""
            from read_csv(
                [{listed}], columns = {{{columns}}}, delim = {literal(self.delimiter)},
                skip = {self.skipped_lines}, header = false, auto_detect = false, quote = '"',
                escape = '"', max_line_size = {MAX_LINE_BYTES}, compression = '{compression}',
                hive_partitioning = false{line_end}
            )
        """


class DelimitedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        # Separators are the same bytes in every encoding that is read.
        with io.TextIOWrapper(open_bytes(path), "utf-8-sig", "replace", newline="") as text:
            self.head = list(islice(self._lines(text), SAMPLE_ROWS))
        self.delimiter = self._delimiter()

    def layout(self) -> Layout | None:
        """None where the file has to be rewritten first. DuckDB itself refuses what is not UTF-8."""
        first = list(csv.reader(self.head, delimiter=self.delimiter, skipinitialspace=True))
        # Title rows may hold stray quotes, which DuckDB counts in its own way.
        if (
            self.delimiter == ALIGNED
            or header_position(first, self.path)
            or {*"\0\n\ufffd"} & {*"".join(first[0])}
        ):
            return None
        return Layout(self.path, self.delimiter, 1, column_names(first[0], self.path))

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the number of the line that it ends on."""
        check_unpacked(self.path)
        with open_bytes(self.path) as file:
            content = file.read()
        encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)[
            "encoding"
        ]
        text = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8", newline="")
        lines = (line.replace("\0", "") for line in self._lines(text))
        if self.delimiter == ALIGNED:
            lines = (line.strip() for line in lines)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            yield from ((reader.line_num, row) for row in reader)
        except csv.Error as error:
            raise ChurnmartError(
                f"{self.path}, line {reader.line_num}: {error}. Is a quote left open at or above it?"
            ) from None

    def _lines(self, text: IO[str]) -> Iterator[str]:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE_BYTES), ""), 1):
            if len(line) == MAX_LINE_BYTES:
                raise ChurnmartError(
                    f"{self.path}, line {number}: longer than the limit of {MAX_LINE_BYTES:,} characters."
                )
            yield line

    def _delimiter(self) -> str:
        lines = [text for line in self.head if (text := line.replace("\0", "").strip(" \r\n"))]

        def regularity(delimiter: str) -> tuple[int, int]:
            """How many rows it cuts into the same number of cells, and how many cells those are."""
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            widths = Counter(len(row) for row in rows if len(row) > 1)
            return max(((count, width) for width, count in widths.items()), default=(0, 0))

        text = "".join(lines)
        best = max([mark for mark in DELIMITERS if mark in text] or ",", key=regularity)
        if 2 * regularity(best)[0] >= len(lines):
            return best
        # A single column may have spaces in its header or in some values.
        return ALIGNED if regularity(ALIGNED)[0] > max(1, 0.9 * len(lines)) else best


def rewrite(rows: Iterable[tuple[int, Sequence[str]]], origin: Path, target: Path) -> Layout:
    """Writes numbered rows as a regular CSV file, without the titles and the empty rows."""
    rows = iter(rows)
    first = list(islice(rows, SAMPLE_ROWS))
    position = header_position([row for _, row in first], origin)
    names = column_names(first[position][1], origin)
    width = len(names)
    needed = max(place for place, cell in enumerate(first[position][1], 1) if cell.strip())
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        for line, row in chain(first[position + 1 :], rows):
            if len(row) != width:
                if not "".join(row).strip() or (len(row) < needed and names_a_total(row[0])):
                    continue
                if len(row) < needed or "".join(row[width:]).strip():
                    raise ChurnmartError(
                        f"{origin}, line {line}: {len(row)} cell{'s' * (len(row) != 1)} where the header has {width} "
                        f"({','.join(row)[:80]!r}). Mend or remove the line; a cell that holds the "
                        "separator needs quotes."
                    )
                row = [*row, *[""] * width][:width]
            writer.writerow(row)
    return Layout(target, ",", 0, names, is_rewritten=True)
