"""A log in PostgreSQL, beside the driver alone. The server is one of the tests' own, on loopback."""

import os
import sys
from collections.abc import Iterator
from statistics import median

from cases.measuring import REPEATS, Comparison, Timing, fresh
from harness import HERE, churnmart_init, dbt_build, run

FETCH = """
import sys, time
from adbc_driver_postgresql import dbapi
import pyarrow
started = time.perf_counter()
with dbapi.connect(sys.argv[1]) as connection, connection.cursor() as cursor:
    cursor.execute("select * from orders")
    sum(map(len, cursor.fetch_record_batch()))
open(sys.argv[2], "w").write(str(time.perf_counter() - started))
"""
ROWS = """
    select
        'c' || (n * 7919 % 500000) as customer_id, timestamptz '2024-01-01' + n * interval '3 s' as ordered_at,
        (n % 9973 / 100.0)::numeric(10, 2) as amount, (array['web', 'app', 'shop'])[1 + n % 3] as channel
    from generate_series({}::bigint, {}) as n
"""


def postgresql(scale: float) -> Iterator[Comparison]:
    sys.path.append(str(HERE.parent / "tests"))
    import servers

    rows, os.environ["PGPASSWORD"] = int(10_000_000 * scale), servers.PASSWORD
    with servers.postgres() as server:
        server.run(f"create table orders as {ROWS.format(1, 1000)}")
        churnmart_init(folder := fresh("postgresql"), "--events", server.url("orders"))
        server.run(f"insert into orders {ROWS.format(1001, rows)}", "vacuum analyze orders")

        def pull(name: str) -> Timing:
            build = dbt_build(folder, "--select", "+input_files")
            return Timing(name, build.node_seconds["input_files"], build.peak_mib)

        ours, theirs = [], []
        for _ in range(REPEATS):
            for path in folder.glob("warehouse_files/*.*"):
                path.unlink()
            ours.append(pull(f"{rows:,} rows from PostgreSQL"))
            used = run(
                [sys.executable, "-c", FETCH, server.url("").rstrip("#"), folder / "seconds"]
            )
            theirs.append(float((folder / "seconds").read_text()))
        driver = Timing("ADBC alone", median(theirs), used.peak_mib)
        yield sorted(ours, key=lambda timing: timing.seconds)[REPEATS // 2], driver
        server.run(f"insert into orders {ROWS.format(rows + 1, rows + 28_800)}")
        yield pull("a day added to those"), driver
