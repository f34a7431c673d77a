"""Turns each of a source's files into a part: a Parquet file, made once for each version."""

import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.progress import Progress, Report
from churnmart.common.source_code import source_code
from churnmart.common.sql import exactly, identifier, literal, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.sources import outdated, overlap, padding, records, summaries, typed, workbook
from churnmart.sources.delimited import DelimitedFile, rewrite
from churnmart.sources.source import Identity, Source, suffix_of

# One file of a day is too small to keep the cores busy.
FILES_AT_ONCE = 3
# The writer holds a row group of every column in memory.
ROW_GROUP_ROWS, ROW_GROUP_CELLS = 122_880, 4_000_000


@dataclass(frozen=True)
class Loaded:
    parts: list[Path]
    columns: list[str]
    left_out: list[tuple[str, int, str | None]] = field(default_factory=list)
    """Why rows were left out, how many, and an example."""
    stored: list[Path] = field(default_factory=list)
    """Every file in the folder that the next load will look for."""

    @property
    def sql(self) -> str:
        return f"select {', '.join(map(identifier, self.columns))} from {read_parquet(self.parts)}"


def load(
    session: DuckDBPyConnection,
    source: Source,
    folder: Path,
    in_order: bool = True,
    report: Report = lambda _: None,
    has_ids: bool = True,
    identity: Identity | None = None,
) -> Loaded:
    """Reads the files that have no part in `folder` yet.

    Keeping rows in order takes a quarter longer. A log does without, and so without the search for
    totals, which have no time and are dropped for that. Without ids, equal rows are not the same customer.
    """
    files = source.files()
    parts = [folder / f"{_version(source, path, in_order)}.parquet" for path in files]
    unread = {path: part for path, part in zip(files, parts, strict=True) if not part.exists()}

    def read(path: Path) -> None:
        try:
            with session.cursor() as own:
                own.execute("set enable_progress_bar = false")
                _read(own, source, path, _writer(own, unread[path], in_order))
        except (OSError, EOFError, UnicodeError, zlib.error, duckdb.InvalidInputException) as error:
            raise ChurnmartError(f"{path} cannot be read: {error}") from None

    progress = Progress(report, f"files of {source.path.name} read", len(unread))
    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        for _ in pool.map(read, unread):
            progress.add(1)

    _check_columns(session, files, parts)
    rows = session.sql(f"from {read_parquet(parts)}")
    if not rows.limit(1).fetchall():
        raise ChurnmartError(f"{source.path} has a header but no rows.")
    columns, stored = padding.used_columns(rows), list(parts)
    captions = _captions(session, parts) if in_order else []
    left_out = [("totals or descriptions, left out", len(captions), min(captions, default=None))]
    if not has_ids:
        _check_copies(session, files, parts)
    elif len(parts) > 1:
        identity = identity if identity and set(identity.headers) <= set(columns) else None
        compared = overlap.compared_columns(session, parts, columns, identity)

        def once(versions: list[Path], step: str) -> tuple[list[Path], int]:
            ledger = folder / f"{_digest(repr([source, in_order, compared, step]).encode())}.json"
            kept, count = overlap.without_shared_rows(session, versions, compared, ledger)
            stored.extend([*versions, *kept, ledger])
            return kept, count

        originals, (parts, shared) = parts, once(parts, "as read")
        if shared and identity:
            current, changed = outdated.without_outdated_rows(
                session, originals, compared, identity
            )
            parts, shared = once(current, "current") if changed else (parts, shared)
            left_out.append(("changed in a later file, counted as it is there", changed, None))
        left_out.append(("also in an earlier file, counted once", shared, None))
    return Loaded(parts, columns, [found for found in left_out if found[1]], stored)


def _version(source: Source, path: Path, in_order: bool) -> str:
    """A copy may keep a file's size and modification time, but no program can set its change time."""
    if suffix_of(path) in typed.DATABASE:
        # A database's latest rows may be in its log, and not in this file.
        return uuid4().hex
    stat = path.stat()
    facts = [path.absolute(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
    return _digest(repr([facts, source.sheet, in_order]).encode() + source_code("sources"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _read(
    session: DuckDBPyConnection,
    source: Source,
    path: Path,
    store: Callable[[DuckDBPyRelation], None],
) -> None:
    suffix = suffix_of(path)
    if suffix in typed.PARQUET:
        return store(typed.flat(session.sql(f"from {read_parquet([path])}"), path))
    if suffix in typed.DATABASE:
        with typed.database_table(session, path, source.table) as relation:
            return store(typed.flat(relation, path))

    if suffix in workbook.SUFFIXES:
        rows = workbook.rows(path, source.sheet)
    elif suffix in records.SUFFIXES:
        rows = records.rows(path)
    else:
        file = DelimitedFile(path)
        rows = file.rows()
        if layout := file.layout():
            try:
                return store(session.sql(layout.sql))
            except duckdb.InvalidInputException:
                # Rewriting mends what is harmless, such as mixed line ends, and names what is not.
                pass
    with TemporaryDirectory() as folder:
        return store(session.sql(rewrite(rows, path, Path(folder, "rows.csv")).sql))


def _writer(
    session: DuckDBPyConnection, part: Path, in_order: bool
) -> Callable[[DuckDBPyRelation], None]:
    def write(rows: DuckDBPyRelation, captions: list[str]) -> Path:
        draft = part.with_suffix(f".{len(captions)}.draft")
        size = min(ROW_GROUP_ROWS, ROW_GROUP_CELLS // len(rows.columns))
        session.execute(f"""
            copy ({rows.sql_query()}) to {literal(draft)} (
                format parquet, preserve_order {in_order}, row_group_size {size}, write_bloom_filter false,
                kv_metadata {{captions: {literal(json.dumps(captions))}}}
            )
        """)
        return draft

    def store(rows: DuckDBPyRelation) -> None:
        """A file whose columns have types keeps them, and was laid out by no spreadsheet."""
        is_text = all(kind == "varchar" for kind in rows.types)
        draft = write(padding.without_layout_rows(rows) if is_text else rows, [])
        row = identifier(summaries.ROW)
        numbered = session.sql(f"select *, file_row_number as {row} from {read_parquet([draft])}")
        if is_text and in_order and (found := summaries.find(numbered)):
            kept = numbered.filter(f"list_position({list(found)}, {row}) is null")
            write(kept.select(f"* exclude ({row})"), list(found.values())).replace(draft)
        draft.replace(part)

    return store


def _captions(session: DuckDBPyConnection, parts: list[Path]) -> list[str]:
    """The first words of the rows that `summaries` found."""
    query = "select value from parquet_kv_metadata(?) where key = 'captions'"
    found = session.execute(query, [list(map(exactly, parts))]).fetchall()
    return [caption for (listed,) in found for caption in json.loads(listed)]


def _check_columns(session: DuckDBPyConnection, files: list[Path], parts: list[Path]) -> None:
    """A column that one file lacks would be blank for all of its rows, unnoticed."""
    first, *others = (
        {name.lower(): name for name in session.sql(f"from {read_parquet([part])}").columns}
        for part in parts
    )
    for path, own in zip(files[1:], others, strict=True):
        if odd := [(first | own)[name] for name in sorted(first.keys() ^ own.keys())]:
            raise ChurnmartError(f"{path} and the files before it differ in the columns {odd}.")


def _check_copies(session: DuckDBPyConnection, files: list[Path], parts: list[Path]) -> None:
    """A file that was saved twice would count every customer twice."""
    sizes = Counter(path.stat().st_size for path in files)
    seen: dict[bytes, Path] = {}
    for path, part in zip(files, parts, strict=True):
        if (
            sizes[path.stat().st_size] > 1
            and session.sql(f"from {read_parquet([part])} limit 1").fetchall()
        ):
            with path.open("rb") as file:
                first = seen.setdefault(hashlib.file_digest(file, "sha256").digest(), path)
            if first != path:
                raise ChurnmartError(f"{path} is a copy of {first.name}. Remove one of them.")
