"""Large simulated files, made once. A hash stands in for chance, so SQL can make them in parallel."""

import sys
from collections.abc import Callable
from pathlib import Path

import duckdb
import pandas as pd

from churnmart.simulate import telco
from harness import WORK

DAYS = 366
AVATAR_TIME = "%m/%d/%y %H:%M:%S"
EVENTS_AN_AVATAR = 1500
ORDERS_A_CUSTOMER = 4
CHANCE = "create macro chance(key, draw) as (hash(hash(key), draw) % 1000003 + 0.5) / 1000003"


def _made(name: str, make: Callable[[duckdb.DuckDBPyConnection, Path], object]) -> Path:
    path = WORK / "simulated" / name
    if not path.exists():
        print(f"Simulating {name}", file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        with duckdb.connect(config={"temp_directory": str(WORK / "spill")}) as session:
            make(session.execute(CHANCE), draft := path.with_name(f"draft_{name}"))
        draft.rename(path)
    return path


def _snapshots(events: int, days: str, sessions: str = "[0, 1]", share: float = 1) -> str:
    """Dense: a poll every ten minutes of 2008, and some 350 rows a month for an active avatar."""
    return f"""
        with avatars as (
            select
                id,
                if(chance(id, 1) < 0.55, 0, floor(chance(id, 2) * {DAYS}))::integer as first_day,
                chance(id, 3) < 0.6 as in_guild,
                0.2 + 0.7 * chance(id, 4) as keenness,
                first_day - ln(chance(id, 5)) * keenness / (0.004 * exp(-0.9 * in_guild::integer)) as last_day
            from range({events // EVENTS_AN_AVATAR}) as ids (id)
        ),
        polls as (
            select
                *,
                hash(id, day, number) as session,
                unnest(range(ceil(-12 * ln(chance(session, 1)))::integer)) as step,
                day * 144 + number % 2 * 60 + 30 + floor(chance(session, 2) * 50)::integer + step as poll
            from avatars, unnest({days}) as days (day), unnest({sessions}) as numbers (number)
            where day between first_day and last_day and chance(session, 3) < 0.7 * keenness * {share}
        )
        select
            id as char,
            least(70, 1 + floor(chance(id, 6) * 60) + (day - first_day) // 6)::integer as level,
            ['Orc', 'Troll', 'Tauren', 'Undead', 'Blood Elf'][1 + id % 5] as race,
            ['Warrior', 'Hunter', 'Rogue', 'Shaman', 'Warlock', 'Mage', 'Priest'][1 + id % 7] as charclass,
            'Zone number ' || level // 2 + hash(session, step // 8) % 4 as zone,
            if(in_guild, id % 400, -1) as guild,
            strftime(timestamp '2008-01-01 00:02:04' + to_minutes(10 * poll), '{AVATAR_TIME}') as timestamp
        from polls
        where poll < {DAYS * 144}
        order by poll, id
    """


def dense_log(events: int) -> Path:
    query = _snapshots(events, f"range({DAYS})")
    return _made(
        f"dense_{events}.csv", lambda session, path: session.sql(query).write_csv(str(path))
    )


def daily_files(events: int) -> Path:
    """A folder with a file for each day. The last day's is `late.csv`, which also holds one event
    in a hundred more for each day of the week before."""

    def make(session: duckdb.DuckDBPyConnection, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for day in range(DAYS - 1):
            session.sql(_snapshots(events, f"[{day}]")).write_csv(f"{folder}/day_{day:03}.csv")
        late = _snapshots(events, f"range({DAYS - 8}, {DAYS - 1})", "[2, 3]", share=0.01)
        last = _snapshots(events, f"[{DAYS - 1}]")
        session.sql(f"({last}) union all ({late})").write_csv(f"{folder}/late.csv")

    return _made(f"daily_{events}", make)


def sparse_log(events: int) -> Path:
    """Sparse: a few orders for each customer over 2023 and 2024, at times that are all different."""
    query = f"""
        with customers as (
            select id, 731 * chance(id, 1) as first_day, -ln(chance(id, 2)) * 200 as lifetime
            from range({events // ORDERS_A_CUSTOMER}) as ids (id)
        ),
        orders as (
            select *, unnest(range(1 + floor(least(lifetime, 731 - first_day) / 42.5)::integer)) as number
            from customers
        )
        select
            id as customer,
            timestamp '2023-01-01' + to_microseconds((86400e6 * (
                first_day + if(number = 0, 0, least(lifetime, 731 - first_day) * chance((id, number), 1))
            ))::bigint + id % 1000) as ordered_at,
            round(5 - 40 * ln(chance((id, number), 2)), 2) as amount,
            ['web', 'app', 'store'][1 + floor(3 * chance((id, number), 3))::integer] as channel
        from orders
        order by ordered_at
    """
    return _made(
        f"sparse_{events}.csv", lambda session, path: session.sql(query).write_csv(str(path))
    )


def customers(count: int) -> Path:
    """The telco example's 21 columns."""

    def make(session: duckdb.DuckDBPyConnection, path: Path) -> None:
        for start in range(0, count, step := 500_000):
            rows = telco.table(min(step, count - start), seed=1 + start)
            rows["customerID"] = f"{start // step}-" + rows["customerID"]
            session.from_df(rows).insert_into("rows") if start else session.from_df(rows).create(
                "rows"
            )
        session.table("rows").write_csv(str(path))

    return _made(f"customers_{count}.csv", make)


def wide_table(count: int, columns: int) -> Path:
    """The telco example, and more of its columns from other draws, which say nothing about churn."""

    def make(_: duckdb.DuckDBPyConnection, path: Path) -> None:
        draws = [
            telco.table(count, seed).drop(columns=["customerID", "Churn"]).add_suffix(f"_{seed}")
            for seed in range(1, columns // 19 + 1)
        ]
        pd.concat([telco.table(count), *draws], axis=1).iloc[:, :columns].to_csv(path, index=False)

    return _made(f"wide_{count}_{columns}.csv", make)


def small_files(count: int) -> Path:
    """A folder of a shop's orders, a hundred or so to a file, in order of time."""
    orders = sparse_log(100 * count)

    def make(session: duckdb.DuckDBPyConnection, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        rows = session.read_csv(str(orders)).df()
        for number, own in rows.groupby(rows.index * count // len(rows)):
            own.to_csv(folder / f"{number:04}.csv", index=False)

    return _made(f"small_files_{count}", make)
