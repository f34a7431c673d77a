"""A row that changed between two overlapping exports, as by gaining an end date, counts as the later one has it."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from churnmart.common.sql import read_parquet
from churnmart.sources import overlap
from churnmart.sources.source import Identity

HOUR = 3_600_000_000
MAX_STEPS = 100_000


def without_outdated_rows(
    session: DuckDBPyConnection,
    parts: list[Path],
    sharing: list[int],
    columns: list[str],
    identity: Identity,
    ledger: Path,
) -> tuple[list[Path], int]:
    """Each part, or a copy without the rows that a later export has in another form; and how many those are.

    Only the parts at the places `sharing`, which repeat rows of others, and those of the same dates are compared.
    `ledger` remembers each part's dates, and the last answer.
    """
    before = overlap.remembered(ledger)
    dates = {part.stem: before.get(part.stem) or _dates(session, part, identity) for part in parts}
    spans = list(dates.values())
    places = [
        place
        for place, (first, last) in enumerate(spans)
        if any(first <= spans[other][1] and spans[other][0] <= last for other in sharing)
    ]
    whole = overlap.digest(ledger.stem, "".join(f"{place}{parts[place].stem}" for place in places))
    copies = {place: parts[place].with_stem(overlap.digest(whole, str(place))) for place in places}
    counts = dict(before.get(whole, []))
    if whole not in before or not all(copies[place].exists() for place in counts):
        counts = _find(session, parts, {place: spans[place] for place in places}, columns, identity)
        for place in counts:
            overlap.copy(session, parts[place], place, copies[place])
    overlap.remember(ledger, dates | {whole: list(counts.items())})
    current = [copies[place] if place in counts else part for place, part in enumerate(parts)]
    return current, sum(counts.values())


def _dates(session: DuckDBPyConnection, part: Path, identity: Identity) -> list[int]:
    """The first and the last, in microseconds."""
    times = f"select epoch_us(({identity.time_sql})::timestamp) as time from {read_parquet([part])} as raw"
    return list(
        session.execute(
            f"select coalesce(min(time), 0), coalesce(max(time), 0) from ({times})"
        ).fetchall()[0]
    )


def _list_shared_times(session: DuckDBPyConnection, spans: list[list[int]]) -> int:
    """Only rows at times that another file covers too can be compared, and between daily files those are few.

    Fills the table shared_times with such hours, or with longer steps where a stray date makes them centuries.
    Gives a step's length.
    """
    shared, end = [], min(first for first, _ in spans) - 1
    for first, last in sorted(spans):
        shared += [(first, min(last, end))] if first <= end else []
        end = max(end, last)
    width = max(HOUR, sum(last - first for first, last in shared) // MAX_STEPS)
    steps = {step for first, last in shared for step in range(first // width, last // width + 1)}
    session.execute(
        "create or replace temp table shared_times as select unnest(?::bigint[])", [list(steps)]
    )
    return width


def _find(
    session: DuckDBPyConnection,
    parts: list[Path],
    spans: dict[int, list[int]],
    columns: list[str],
    identity: Identity,
) -> dict[int, int]:
    """Fills the table dropped_rows, and counts them for each part.

    Two files are exports of the same rows where they have some alike, and the later one has the customer
    and the time of most of the other's. Files of two shops or two products are not.
    """
    width = _list_shared_times(session, list(spans.values()))
    session.execute(
        """
        create or replace temp table spans as
        select unnest(?) as place, make_timestamp(unnest(?::bigint[])) as first_time, unnest(?) as last_time
        """,
        [list(spans), *map(list, zip(*spans.values(), strict=True))],
    )
    session.execute(f"""
        create or replace temp table dropped_rows as
        with numbered as materialized (
            select
                "(place)" as place,
                "(row)" as row,
                {identity.time_sql} as time,
                hash({identity.customer_sql}, {identity.time_sql}) as key,
                {overlap.content(columns)} as content,
                length(concat(*columns(* exclude ("(place)", "(row)")))) as size,
                row_number() over (partition by "(place)", {overlap.content(columns)} order by "(row)") as occurrence
            from {overlap.numbered(parts, list(spans))} as raw
            where floor(epoch_us(({identity.time_sql})::timestamp) / {width}) in (from shared_times)
        ),
        -- Names such as june.csv and july.csv do not sort by date.
        files as (
            select place, first_time, row_number() over (order by last_time, sum(size), place) as age
            from numbered inner join spans using (place) group by place, first_time, last_time
        ),
        marked as (
            select
                *,
                max(age) over (partition by key) as newest,
                max(age) over (partition by content, occurrence) = newest as is_current
            from numbered inner join files using (place)
            where time is not null
        ),
        exports as (
            select own.age, later.age as newest
            from marked as own
            inner join files as later on own.age < later.age and own.time >= later.first_time
            group by all
            having avg((own.newest >= later.age)::integer) > 0.5 and bool_or(own.is_current and own.newest >= later.age)
        )
        select place, row
        from (select *, count(*) filter (age = newest) over (partition by key) as successors from marked)
        semi join exports using (age, newest)
        qualify not is_current and row_number() over (partition by key, age order by is_current desc, row) <= successors
    """)
    return overlap.dropped(session)
