"""Rows that several files share count once. A row that one file has twice is there twice."""

import hashlib
import json
from itertools import accumulate
from pathlib import Path

from duckdb import DuckDBPyConnection

from churnmart.common.sql import exactly, identifier, literal, read_parquet
from churnmart.sources.header import UNNAMED

SAMPLE_ROWS = 1000
# Each export numbers its own rows, in a first column without a name.
INDEX = UNNAMED.format(1)


def without_shared_rows(
    session: DuckDBPyConnection, parts: list[Path], columns: list[str], ledger: Path
) -> tuple[list[Path], int]:
    """Each part, or a copy without the rows that earlier parts have; and how many those are.

    `ledger` remembers each part's count under a digest of the parts up to it, so that a file that
    is added is the only one to be compared.
    """
    digests = list(accumulate((part.stem for part in parts), _digest))
    copies = [part.with_stem(digest) for part, digest in zip(parts, digests, strict=True)]
    before = json.loads(ledger.read_text("utf-8")) if ledger.exists() else {}
    counts = [0, *(before.get(digest) for digest in digests[1:])]
    unchecked = [
        place
        for place, count in enumerate(counts)
        if count is None or (count and not copies[place].exists())
    ]
    if unchecked:
        shared = _find(session, parts, unchecked, [name for name in columns if name != INDEX])
        for place in unchecked:
            counts[place] = shared.get(place, 0)
            if counts[place]:
                _copy(session, parts[place], place, copies[place])
        ledger.with_suffix(".draft").write_text(json.dumps(dict(zip(digests, counts, strict=True))))
        ledger.with_suffix(".draft").replace(ledger)
    chosen = zip(parts, copies, counts, strict=True)
    return [copy if count else part for part, copy, count in chosen], sum(filter(None, counts))


def _digest(earlier: str, name: str) -> str:
    return hashlib.sha256(f"{earlier}{name}".encode()).hexdigest()[:32]


def _spelt_alike(name: str) -> str:
    """One export writes 17.0, 5.60 and 2024-01-31T09:00:00 where another has 17, 5.6 and a space."""
    cell = f"trim({identifier(name)}::varchar)"
    return rf"""case
        when {cell} like '____-__-__%' then coalesce(try_cast({cell} as timestamp)::varchar, {cell})
        when {cell} like '%.%0' then regexp_replace({cell}, '^(-?\d+)(?:\.|(\.\d*[1-9]))0*$', '\1\2')
        else nullif({cell}, '')
    end"""


def _find(
    session: DuckDBPyConnection, parts: list[Path], unchecked: list[int], columns: list[str]
) -> dict[int, int]:
    """Fills the table shared_rows, and counts them for each part."""
    key = _spelt_alike(_telling_column(session, parts[-2:], columns))

    def rows(places: list[int] | range) -> str:
        listed = ", ".join(literal(exactly(parts[place])) for place in places)
        return f"""(
            select *, {list(places)}[file_index::integer + 1] as "(place)", hash({key}) as "(key)",
                file_row_number as "(row)"
            from read_parquet([{listed}], hive_partitioning = false, union_by_name = true)
        )"""

    everything = rows(range(len(parts)))
    is_new = f'"(key)" in (select "(key)" from {rows(unchecked)})'
    session.execute(f"""
        create or replace temp table shared_rows as
        with suspects as (
            select "(key)" from {everything}
            where {is_new if 2 * len(unchecked) < len(parts) else "true"}
            group by all having min("(place)") < max("(place)")
        ),
        numbered as (
            select
                "(place)" as place,
                "(row)" as row,
                md5_number(to_json([{", ".join(map(_spelt_alike, columns))}])::varchar) as content,
                row_number() over (partition by place, content order by row) as occurrence
            from {everything} semi join suspects using ("(key)")
        )
        select place, row from numbered qualify place > min(place) over (partition by content, occurrence)
    """)
    return dict(session.sql("select place, count(*) from shared_rows group by place").fetchall())


def _telling_column(session: DuckDBPyConnection, pair: list[Path], columns: list[str]) -> str:
    """The column in which two files have least in common, such as the time or an order's id.
    Only rows that agree in it need to be compared in full."""
    earlier, later = (read_parquet([part]) for part in pair)

    def in_common(name: str) -> tuple[float, int]:
        column = f"coalesce({identifier(name)}::varchar, '')"
        ((share, values),) = session.sql(f"""
            select avg((value in (select {column} from {earlier}))::integer), count(distinct value)
            from (select {column} as value from {later} limit {SAMPLE_ROWS})
        """).fetchall()
        return round(share or 0, 1), -values

    return min(columns, key=in_common)


def _copy(session: DuckDBPyConnection, part: Path, place: int, copy: Path) -> None:
    draft = copy.with_suffix(".draft")
    session.execute(f"""
        copy (
            from {read_parquet([part])}
            where file_row_number not in (select row from shared_rows where place = {place})
            order by file_row_number
        ) to {literal(draft)} (format parquet)
    """)
    draft.replace(copy)
