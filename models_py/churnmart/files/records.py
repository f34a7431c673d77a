"""JSON and JSON Lines. Nested fields become columns named `outer.inner`."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from churnmart.errors import ChurnmartError
from churnmart.files.header import check_width
from churnmart.files.limits import MAX_NESTING

SUFFIXES = (".json", ".jsonl", ".ndjson")
TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"
NEXT_VALUE = re.compile(r"\S")
# Numbers stay as they are written: a 20-digit id does not survive a float.
DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """A header with every field that any record has, then the records, numbered."""
    content = path.read_bytes()
    content = gzip.decompress(content) if path.suffix.lower() == ".gz" else content
    text = content.decode(json.detect_encoding(content))
    try:
        names: dict[str, None] = {}
        for record in _records(text):
            names |= dict.fromkeys(flatten(record))
            check_width(len(names), path)
        yield 0, list(names)
        for number, record in enumerate(_records(text), 1):
            cells = flatten(record)
            yield number, ["" if cells.get(name) is None else cells[name] for name in names]
    except (ValueError, RecursionError) as error:
        cause = TOO_DEEP if isinstance(error, RecursionError) else error
        raise ChurnmartError(f"{path} cannot be read as JSON: {cause}.") from None


def flatten(record: object, prefix: str = "", depth: int = 1) -> dict[str, Any]:
    """A record's cells. A list stays one cell, as JSON text."""
    if not isinstance(record, Mapping):
        raise ValueError(f"a record must be an object, not {str(record)[:40]}")
    if depth > MAX_NESTING:
        raise ValueError(TOO_DEEP)
    cells: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, Mapping):
            cells |= flatten(value, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, bool | list):
            cells[f"{prefix}{key}"] = json.dumps(value, ensure_ascii=False)
        else:
            cells[f"{prefix}{key}"] = value
    return cells


def _records(text: str) -> Iterator[Any]:
    """The values of the file, one after another. A list, bare or wrapped, stands for its items."""
    position = 0
    while found := NEXT_VALUE.search(text, position):
        is_first = position == 0
        value, position = DECODER.raw_decode(text, found.start())
        if is_first and isinstance(value, dict) and not NEXT_VALUE.search(text, position):
            lists = [
                v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)
            ]
            value = lists[0] if len(lists) == 1 else value
        yield from value if isinstance(value, list) else [value]
