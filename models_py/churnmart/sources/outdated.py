"""A row that changed between two overlapping exports, as by gaining an end date, counts as the later one has it."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from churnmart.sources import overlap
from churnmart.sources.source import Identity


def without_outdated_rows(
    session: DuckDBPyConnection, parts: list[Path], columns: list[str], identity: Identity
) -> tuple[list[Path], int]:
    """Each part, or a copy without the rows that a later export has in another form; and how many those are.

    Two files are exports of the same rows where they have some alike, and the later one has the customer
    and the time of most of the other's. Files of two shops or two products are not.
    """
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
            from {overlap.numbered(parts, range(len(parts)))} as raw
        ),
        -- Names such as june.csv and july.csv do not sort by date.
        files as (
            select place, min(time) as first_time, row_number() over (order by max(time), sum(size), place) as age
            from numbered group by place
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
    counts = overlap.dropped(session)
    whole = overlap.digest(repr(identity), "".join(part.stem for part in parts))
    copies = {place: parts[place].with_stem(overlap.digest(whole, str(place))) for place in counts}
    for place, path in copies.items():
        if not path.exists():
            overlap.copy(session, parts[place], place, path)
    return [copies.get(place, part) for place, part in enumerate(parts)], sum(counts.values())
