"""A log in PostgreSQL, of which only what has changed is pulled.

Each row carries `xmin`, the transaction that wrote it. A part holds the rows of a range of transactions, so new rows
fall into a new range whatever their dates, and a row that is changed or deleted leaves its old one.
"""

import json
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from churnmart.common.progress import Report
from churnmart.common.sql import literal
from churnmart.sources.databases import Table

# Each range that is pulled costs the server a scan. Past so many, one pull of everything is cheaper.
MAX_PULLS = 4
# `xmin` has 32 bits, and begins again.
TRANSACTIONS = 2**32


@dataclass(frozen=True)
class Range:
    first: int
    end: int
    """The first transaction past it."""
    rows: int
    checksum: str | None
    """None where all of its transactions were over, so that rows can only leave it and the count tells."""

    @property
    def condition(self) -> str:
        return f"xmin::text::bigint between {self.first} and {self.end - 1}"


def table_id(table: Table) -> int | None:
    """None where it has no `xmin`, as a view has not."""
    is_stored = "relkind in ('r', 'p', 'm')"
    query = f"select oid::bigint from pg_class where {is_stored} and oid = {literal(table.name)}::regclass"
    found = table.ask(query) if table.driver == "postgresql" else []
    return found[0][0] if found else None


def pull_changes(
    table: Table,
    ledger: Path,
    part_of: Callable[[Range], Path],
    pull: Callable[[Path, str], int],
    report: Report,
) -> list[Path]:
    """`pull` writes the rows that meet a condition to a file, and counts them."""
    known = (
        [Range(*one) for one in json.loads(ledger.read_text("utf-8"))] if ledger.exists() else []
    )
    found = _count(table, known) if any(part_of(one).exists() for one in known) else []
    missing = [one for one in found if not part_of(one).exists()]
    if not found or len(missing) > MAX_PULLS:
        whole = _whole(table)
        found = [replace(whole, rows=pull(draft := ledger.with_suffix(".whole"), "true"))]
        draft.replace(part_of(found[0]))
        report(f"{table.name}: pulled all {found[0].rows:,} rows")
    else:
        for one in missing:
            report(f"{table.name}: pulled only {pull(part_of(one), one.condition):,} rows")
    ledger.with_suffix(".draft").write_text(json.dumps(list(map(astuple, found))), "utf-8")
    ledger.with_suffix(".draft").replace(ledger)
    return list(map(part_of, found))


def _whole(table: Table) -> Range:
    """Where nobody is writing, it takes no scan."""
    now = "from pg_current_snapshot() as now"
    ((running, end),) = table.ask(
        f"select pg_snapshot_xmin(now)::text, pg_snapshot_xmax(now)::text {now}"
    )
    idle = Range(0, int(end) % TRANSACTIONS, 0, None)
    return idle if running == end else next(iter(_count(table, [])), idle)


def _count(table: Table, known: list[Range]) -> list[Range]:
    """The known ranges as they are now, and one for the rows after them; but none that is empty."""
    edges = sorted({0, *(edge for one in known for edge in (one.first, one.end))})
    counted = table.ask(f"""
        select width_bucket(writer, array{edges}::bigint[]), max(writer), sum(size)::bigint,
            sum(writer * size::numeric)::text
        from (select xmin::text::bigint as writer, count(*) as size from {table.name} group by xmin) as writers
        group by 1 order by 1
    """)
    found = [
        Range(edges[place - 1], edges[place] if place < len(edges) else last + 1, rows, checksum)
        for place, last, rows, checksum in counted
    ]
    return [settled if (settled := replace(one, checksum=None)) in known else one for one in found]
