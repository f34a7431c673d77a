"""Rows that several files share count once. A row that one file has twice is there twice."""

import hashlib
import json
import re
from itertools import accumulate
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from churnmart.common.sql import identifier, literal, read_parquet
from churnmart.sources.header import UNNAMED
from churnmart.sources.source import Identity

SAMPLE_ROWS = 1000
# Each export numbers its own rows, in a first column without a name.
INDEX = UNNAMED.format(1)


def compared_columns(
    session: DuckDBPyConnection, parts: list[Path], columns: list[str], identity: Identity | None
) -> list[str]:
    """All but those that describe the export: its row numbers, and a date that it stamps on every row."""
    others = [name for name in columns if identity and name not in identity.headers]
    sample = f"from {read_parquet(parts[-1:])} limit {SAMPLE_ROWS}"
    stamps = set()
    for name in others:
        values = session.sql(
            f"select distinct {identifier(name)}::varchar from ({sample})"
        ).fetchall()
        if len(values) == 1 and re.match(r"\d+[-/.]\d+[-/.]\d+", values[0][0] or ""):
            stamps.add(name)
    return [name for name in columns if name not in (INDEX, *stamps)]


def without_shared_rows(
    session: DuckDBPyConnection, parts: list[Path], columns: list[str], ledger: Path
) -> tuple[list[Path], int]:
    """Each part, or a copy without the rows that earlier parts have; and how many those are.

    `ledger` remembers each part's count under a digest of the parts up to it, so that a file that
    is added is the only one to be compared.
    """
    digests = list(accumulate((part.stem for part in parts), digest, initial=ledger.stem))[1:]
    copies = [part.with_stem(stem) for part, stem in zip(parts, digests, strict=True)]
    before = remembered(ledger)
    counts = [0, *(before.get(stem) for stem in digests[1:])]
    unchecked = [
        place
        for place, count in enumerate(counts)
        if count is None or (count and not copies[place].exists())
    ]
    if unchecked:
        shared = _find(session, parts, unchecked, columns)
        for place in unchecked:
            counts[place] = shared.get(place, 0)
            if counts[place]:
                copy(session, parts[place], place, copies[place])
        remember(ledger, dict(zip(digests, counts, strict=True)))
    chosen = zip(parts, copies, counts, strict=True)
    return [path if count else part for part, path, count in chosen], sum(filter(None, counts))


def remembered(ledger: Path) -> dict[str, Any]:
    return json.loads(ledger.read_text("utf-8")) if ledger.exists() else {}


def remember(ledger: Path, facts: dict[str, Any]) -> None:
    ledger.with_suffix(".draft").write_text(json.dumps(facts))
    ledger.with_suffix(".draft").replace(ledger)


def digest(earlier: str, name: str) -> str:
    return hashlib.sha256(f"{earlier}{name}".encode()).hexdigest()[:32]


def _spelt_alike(name: str) -> str:
    """One export writes 17.0, 5.60 and 2024-01-31T09:00:00 where another has 17, 5.6 and a space."""
    cell = f"trim({identifier(name)}::varchar)"
    return rf"""case
        when {cell} like '____-__-__%' then coalesce(try_cast({cell} as timestamp)::varchar, {cell})
        when {cell} like '%.%0' then regexp_replace({cell}, '^(-?\d+)(?:\.|(\.\d*[1-9]))0*$', '\1\2')
        else nullif({cell}, '')
    end"""


def content(columns: list[str]) -> str:
    return f"md5_number(to_json([{', '.join(map(_spelt_alike, columns))}])::varchar)"


def numbered(parts: list[Path], places: list[int] | range) -> str:
    return f"""(
        select *, {list(places)}[file_index::integer + 1] as "(place)", file_row_number as "(row)"
        from {read_parquet(parts[place] for place in places)}
    )"""


def dropped(session: DuckDBPyConnection) -> dict[int, int]:
    return dict(session.sql("select place, count(*) from dropped_rows group by place").fetchall())


def in_several_parts(session: DuckDBPyConnection, rows: str, columns: list[str]) -> str:
    """Those of some `numbered` rows whose values in these columns another part has too, and maybe a few more.

    Each column narrows the search for the next, so that no step has to hold a key for every row of a dense log.
    """
    for count in range(1, len(columns) + 1):
        key = f"hash({', '.join(columns[:count])})"
        session.execute(f"""
            create or replace temp table suspects_{count} as
            select {key} from {rows} as raw group by all having min("(place)") < max("(place)")
        """)
        rows = f"(from {rows} as raw where {key} in (from suspects_{count}))"
    return rows


def _find(
    session: DuckDBPyConnection, parts: list[Path], unchecked: list[int], columns: list[str]
) -> dict[int, int]:
    """Fills the table dropped_rows, and counts them for each part."""
    keys = [_spelt_alike(name) for name in _telling_first(session, parts[-2:], columns)[:2]]
    rows = numbered(parts, range(len(parts)))
    if 2 * len(unchecked) < len(parts):
        new = f"select distinct hash({keys[0]}) from {numbered(parts, unchecked)}"
        session.execute(f"create or replace temp table new_keys as {new}")
        rows = f"(from {rows} where hash({keys[0]}) in (from new_keys))"
    session.execute(f"""
        create or replace temp table dropped_rows as
        with numbered as (
            select
                "(place)" as place,
                "(row)" as row,
                {content(columns)} as content,
                row_number() over (partition by place, content order by row) as occurrence
            from {in_several_parts(session, rows, keys)}
        )
        select place, row from numbered qualify place > min(place) over (partition by content, occurrence)
    """)
    return dropped(session)


def _telling_first(session: DuckDBPyConnection, pair: list[Path], columns: list[str]) -> list[str]:
    """The columns, by how little two files have in common in them: first such as the time or an order's id.
    Only rows that agree in those need to be compared in full."""
    earlier, later = (read_parquet([part]) for part in pair)

    def in_common(name: str) -> tuple[float, int]:
        column = f"coalesce({identifier(name)}::varchar, '')"
        ((share, values),) = session.sql(f"""
            select avg((value in (select {column} from {earlier}))::integer), count(distinct value)
            from (select {column} as value from {later} using sample {SAMPLE_ROWS} rows)
        """).fetchall()
        return round(share or 0, 1), -values

    return sorted(columns, key=in_common)


def copy(session: DuckDBPyConnection, part: Path, place: int, path: Path) -> None:
    draft = path.with_suffix(".draft")
    session.execute(f"""
        copy (
            from {read_parquet([part])}
            where file_row_number not in (select row from dropped_rows where place = {place})
            order by file_row_number
        ) to {literal(draft)} (format parquet)
    """)
    draft.replace(path)
