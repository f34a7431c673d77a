"""A source's rows, each once, as Parquet files."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from churnmart.common.progress import Report
from churnmart.common.sql import exactly, identifier, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.sources import outdated, overlap, padding
from churnmart.sources.parts import digest, of_files, of_table
from churnmart.sources.source import Identity, Source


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
    if source.is_database:
        parts, ledger = of_table(session, source, folder, not in_order, report)
        return Loaded(parts, _columns(session, source, parts), [], [*parts, ledger])
    files = of_files(session, source, folder, in_order, report)
    _check_columns(session, files)
    parts = list(files.values())
    columns, stored = _columns(session, source, parts), list(parts)
    captions = _captions(session, parts) if in_order else []
    left_out = [("totals or descriptions, left out", len(captions), min(captions, default=None))]
    if not has_ids:
        _check_copies(session, files)
    elif len(parts) > 1:
        identity = identity if identity and set(identity.headers) <= set(columns) else None
        compared = overlap.compared_columns(session, parts, columns, identity)

        def once(versions: list[Path], step: str) -> tuple[list[Path], int]:
            ledger = folder / f"{digest([source, in_order, compared, step])}.json"
            kept, count = overlap.without_shared_rows(session, versions, compared, ledger)
            stored.extend([*versions, *kept, ledger])
            return kept, count

        originals, (parts, shared) = parts, once(parts, "as read")
        if shared and identity:
            sharing = [place for place, part in enumerate(parts) if part != originals[place]]
            stored.append(ledger := folder / f"{digest([source, compared, identity])}.json")
            current, changed = outdated.without_outdated_rows(
                session, originals, sharing, compared, identity, ledger
            )
            parts, shared = once(current, "current") if changed else (parts, shared)
            left_out.append(("changed in a later file, counted as it is there", changed, None))
        left_out.append(("also in an earlier file, counted once", shared, None))
    return Loaded(parts, columns, [found for found in left_out if found[1]], stored)


def _columns(session: DuckDBPyConnection, source: Source, parts: list[Path]) -> list[str]:
    rows = session.sql(f"from {read_parquet(parts)}")
    if not any(session.sql(f"from {read_parquet([part])} limit 1").fetchall() for part in parts):
        raise ChurnmartError(f"{source.path} has a header but no rows.")
    return padding.used_columns(rows)


def _captions(session: DuckDBPyConnection, parts: list[Path]) -> list[str]:
    """The first words of the rows that `summaries` found."""
    query = "select value from parquet_kv_metadata(?) where key = 'captions'"
    found = session.execute(query, [list(map(exactly, parts))]).fetchall()
    return [caption for (listed,) in found for caption in json.loads(listed)]


def _check_columns(session: DuckDBPyConnection, files: dict[str, Path]) -> None:
    """A column that one file lacks would be blank for all of its rows, unnoticed."""
    described = session.execute(
        "select list(name) from parquet_schema(?) where type is not null group by file_name",
        [[exactly(part) for part in files.values()]],
    )
    if len({frozenset(names) for (names,) in described.fetchall()}) == 1:
        return
    first, *others = (
        {name.lower(): name for name in session.sql(f"from {read_parquet([part])}").columns}
        for part in files.values()
    )
    for path, own in zip(list(files)[1:], others, strict=True):
        if odd := [(first | own)[name] for name in sorted(first.keys() ^ own.keys())]:
            raise ChurnmartError(f"{path} and the files before it differ in the columns {odd}.")


def _check_copies(session: DuckDBPyConnection, files: dict[str, Path]) -> None:
    """A file that was saved twice would count every customer twice."""
    sizes = Counter(part.stat().st_size for part in files.values())
    seen: dict[bytes, str] = {}
    for name, part in files.items():
        has_rows = f"from {read_parquet([part])} limit 1"
        if sizes[part.stat().st_size] > 1 and session.sql(has_rows).fetchall():
            with part.open("rb") as file:
                first = seen.setdefault(hashlib.file_digest(file, "sha256").digest(), name)
            if first != name:
                raise ChurnmartError(f"{name} is a copy of {Path(first).name}. Remove one of them.")
