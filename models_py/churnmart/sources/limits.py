"""What a file may be, at most. Past a limit it is refused, before it can fill the memory."""

import gzip
import io
from pathlib import Path
from typing import IO

from churnmart.errors import ChurnmartError

MAX_COLUMNS = 2000
MAX_LINE_BYTES = 2_000_000
MAX_NESTING = 10
MAX_TITLE_ROWS = 50
# One JSON value is decoded whole, into objects of up to 25 times its length.
MAX_JSON_VALUE = 50_000_000
# What a packed file may grow to: so many bytes, and so many times its own size.
MAX_UNPACKED = 100_000_000, 60
MAX_WORKBOOK_MEMORY = 500_000_000, 200


def allowance(limit: tuple[int, int], path: Path) -> int:
    return limit[0] + limit[1] * path.stat().st_size


def open_bytes(path: Path) -> IO[bytes]:
    return io.BufferedReader(gzip.open(path)) if path.suffix.lower() == ".gz" else path.open("rb")


def check_unpacked(path: Path) -> None:
    limit = allowance(MAX_UNPACKED, path)
    with open_bytes(path) as file:
        file.seek(limit)
        if file.read(1):
            raise ChurnmartError(
                f"{path} unpacks to more than {limit // 10**6:,} MB, the limit for a file of its size. "
                "If that is all data, unpack it first."
            )
