"""A row that changed between two overlapping exports, as by gaining an end date, counts as the later one has it."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from churnmart.common.sql import read_parquet
from churnmart.sources import overlap
from churnmart.sources.source import Identity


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
    places = _overlapping(spans, sharing)

    def find(among: list[int]) -> dict[int, int]:
        own = {place: spans[place] for place in among}
        return _find(session, parts, own, columns, identity) if own else {}

    whole = overlap.digest(ledger.stem, "".join(f"{place}{parts[place].stem}" for place in places))
    copies = {place: parts[place].with_stem(overlap.digest(whole, str(place))) for place in places}
    counts, stems = dict(before.get(whole, [])), [parts[place].stem for place in places]
    if whole not in before or not all(copies[place].exists() for place in counts):
        # Where no row had changed so far, one can have only in the dates of a new part.
        known = set(before.get("unchanged", []))
        new = [place for place in places if parts[place].stem not in known]
        near = sorted({*places} & {*_overlapping(spans, new)}) if known <= set(stems) else places
        counts = find(places) if near == places or find(near) else {}
        for place in counts:
            overlap.copy(session, parts[place], place, copies[place])
    answer = {whole: list(counts.items()), "unchanged": [] if counts else stems}
    overlap.remember(ledger, dates | answer)
    current = [copies[place] if place in counts else part for place, part in enumerate(parts)]
    return current, sum(counts.values())


def _overlapping(spans: list[list[int]], chosen: list[int]) -> list[int]:
    """The places of the spans that have a moment in common with any of the chosen."""
    return [
        place
        for place, (first, last) in enumerate(spans)
        if any(first <= spans[other][1] and spans[other][0] <= last for other in chosen)
    ]


def _dates(session: DuckDBPyConnection, part: Path, identity: Identity) -> list[int]:
    """The first and the last, in microseconds."""
    times = f"select epoch_us(({identity.time_sql})::timestamp) as time from {read_parquet([part])} as raw"
    return list(
        session.execute(
            f"select coalesce(min(time), 0), coalesce(max(time), 0) from ({times})"
        ).fetchall()[0]
    )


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
    rows = overlap.numbered(parts, list(spans))
    suspects = overlap.in_several_parts(session, rows, [identity.time_sql, identity.customer_sql])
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
            from {suspects} as raw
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
        times as (
            select "(place)" as place, {identity.time_sql} as time, count(*) as size from {rows} as raw group by all
        ),
        spanned as (
            select own.age, later.age as newest, sum(size) as size
            from times
            inner join files as own using (place)
            inner join files as later on own.age < later.age and time >= later.first_time
            group by all
        ),
        exports as (
            select own.age, later.age as newest
            from marked as own
            inner join files as later
                on own.age < later.age and later.age <= own.newest and own.time >= later.first_time
            inner join spanned on spanned.age = own.age and spanned.newest = later.age
            group by own.age, later.age, spanned.size
            having count(*) > spanned.size / 2 and bool_or(own.is_current)
        )
        select place, row
        from (select *, count(*) filter (age = newest) over (partition by key) as successors from marked)
        semi join exports using (age, newest)
        qualify not is_current and row_number() over (partition by key, age order by is_current desc, row) <= successors
    """)
    return overlap.dropped(session)
