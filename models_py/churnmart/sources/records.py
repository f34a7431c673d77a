"""JSON and JSON Lines. Nested fields become columns named `outer.inner`."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from churnmart.errors import ChurnmartError
from churnmart.sources.header import check_width
from churnmart.sources.limits import MAX_JSON_VALUE, MAX_NESTING, check_unpacked, open_bytes

SUFFIXES = (".json", ".jsonl", ".ndjson")
TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"
TOO_LONG = (
    f"is broken, or longer than the limit of {MAX_JSON_VALUE:,} characters. Save so many records "
    "as a bare list, or one on each line"
)
NEXT_VALUE = re.compile(r"[^\s,]")
# Doubled again and again, it just passes the limit.
BLOCK = MAX_JSON_VALUE // 64 + 1
# Numbers stay as they are written: a 20-digit id does not survive a float.
DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)


def rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """A header with every field that any record has, then the records, numbered."""
    check_unpacked(path)
    try:
        names: dict[str, None] = {}
        for record in _records(path):
            names |= dict.fromkeys(flatten(record))
            check_width(len(names), path)
        yield 0, list(names)
        for number, record in enumerate(_records(path), 1):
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


def _records(path: Path) -> Iterator[Any]:
    """The values of the file, one after another. A list, bare or wrapped, stands for its items."""
    values = _values(path)
    first = list(islice(values, 2))
    if len(first) == 1 and isinstance(first[0], dict):
        lists = [
            v for v in first[0].values() if isinstance(v, list) and v and isinstance(v[0], dict)
        ]
        first = lists if len(lists) == 1 else first
    for value in chain(first, values):
        yield from value if isinstance(value, list) else [value]


def _values(path: Path) -> Iterator[Any]:
    """Each value at the top of the file, or in a list there. Only a block of it is in memory."""
    with open_bytes(path) as file:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        stream = io.TextIOWrapper(file, encoding)
        text, position, count, in_list = "", 0, 0, False
        while True:
            found = NEXT_VALUE.search(text, position)
            position = found.start() if found else len(text)
            if found and found[0] == "[]"[in_list]:
                position, in_list = position + 1, not in_list
                continue
            try:
                value, position = DECODER.raw_decode(text, position)
            except json.JSONDecodeError as error:
                # The value may go on in the next block.
                rest = text[position:]
                if len(rest) > MAX_JSON_VALUE:
                    raise ValueError(f"record {count + 1:,} {TOO_LONG}") from None
                if block := stream.read(max(BLOCK, len(rest))):
                    text, position = rest + block, 0
                    continue
                if rest or in_list:
                    raise ValueError(f"record {count + 1:,}: {error.msg}") from None
                return
            count += 1
            # An item of a list is a record, even where it is the only one and holds a list.
            yield [value] if in_list else value
