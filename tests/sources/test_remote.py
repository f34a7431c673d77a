"""Tables of PostgreSQL and SQLite, and files in S3."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

import duckdb
import fsspec
import pandas as pd
import pytest

import servers
from churnmart import ChurnmartError
from churnmart.sources import Source, databases, load
from samples import events
from support import QUICK, Project, churnmart

pytestmark = pytest.mark.xdist_group("remote")

LOG = events()
FLAGS = ["--horizon-days", 30, "--amount", "price"]


@pytest.fixture(scope="module")
def postgres():
    if not servers.postgres_programs():
        pytest.skip(
            "there is no PostgreSQL server to start: install Debian's or conda-forge's postgresql"
        )
    with servers.postgres() as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv(databases.PASSWORD, servers.PASSWORD)
        # The log is where a password would show.
        patch.setenv("DBT_LOG_LEVEL_FILE", "debug")
        yield server


@pytest.fixture(scope="module")
def bucket():
    with servers.s3() as environment, pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        (store := fsspec.filesystem("s3")).mkdir("shop")
        yield store


def read(url, folder, is_log=False):
    """The rows, the parts, and what was reported."""
    lines = []
    with duckdb.connect() as session:
        loaded = load(session, Source(url), folder, not is_log, lines.append)
        return session.sql(loaded.sql).fetchall(), loaded.parts, lines


@pytest.fixture(scope="module")
def project(postgres, bucket, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("remote"))
    LOG.to_csv(project.folder / "log.csv", index=False)
    postgres.put("Orders", LOG)
    postgres.run(
        'alter table "Orders" alter price type numeric(12, 2), alter at type timestamptz using timezone($$UTC$$, at)'
    )
    with closing(sqlite3.connect(project.folder / "shop.db")) as database:
        LOG.to_sql("orders", database, index=False)
    for month, rows in LOG.groupby(LOG["at"].dt.month):
        bucket.pipe(f"shop/orders/{month}.csv", rows.to_csv(index=False).encode())
    for study, place in {
        "csv": project.folder / "log.csv",
        "postgres": postgres.url("public.Orders"),
        "sqlite": f"sqlite:///{project.folder}/shop.db#orders",
        "s3": "s3://shop/orders/*.csv",
    }.items():
        project.init(study, "--events", place, *FLAGS)
        project.configure(study, QUICK | {"max_cutoffs": 6})
    project.dbt()
    return project


@pytest.mark.parametrize("study", ["postgres", "sqlite", "s3"])
def test_a_study_gives_the_tables_that_it_gives_from_csv(project, study):
    for table in [
        "customer_scores",
        "call_list",
        "churn_by_period",
        "segment_risk",
        "model_metrics",
        "data_issues",
    ]:
        found, expected = (
            project.table(table, name, "true order by all") for name in (study, "csv")
        )
        pd.testing.assert_frame_equal(found, expected, check_exact=True)
    found = project.query(f"from {study}_features order by all")
    assert len(found) > 500
    assert found.equals(project.query("from csv_features order by all"))


def test_the_password_is_in_no_file_of_the_project(project):
    files = [path for path in project.folder.rglob("*") if path.is_file()]
    assert any(path.name == "dbt.log" for path in files)
    assert not [path for path in files if b"s3cr" in path.read_bytes()]
    assert project.settings()["sqlite"]["events_file"] == "sqlite:///shop.db#orders"


def test_a_password_in_a_url_is_refused_and_not_repeated(project, tmp_path):
    url = "postgresql://analyst:hunter2@127.0.0.1:1/db#orders"
    message = churnmart("init", tmp_path / "new", "--events", url, fails=True)
    assert databases.PASSWORD in message and "hunter2" not in message
    (copy := project.copy(tmp_path / "copy")).configure("postgres", {"events_file": url})
    assert "has a password in its URL" in copy.dbt(fails=True)
    assert not [
        p
        for p in [*copy.folder.glob("logs/*"), *copy.folder.glob("target/**/*.*")]
        if b"hunter2" in p.read_bytes()
    ]


def test_a_server_that_is_down_stops_the_build_and_loses_nothing(project, tmp_path):
    copy = project.copy(tmp_path / "copy")
    copy.configure("postgres", {"events_file": servers.Postgres(servers.free_port()).url("orders")})
    before = sorted(copy.folder.glob("warehouse_files/*"))
    assert "#orders cannot be read: " in copy.dbt(fails=True)
    assert copy.database.read_bytes() == project.database.read_bytes()
    assert all(path.exists() for path in before)


def test_types_arrive_exactly(postgres, tmp_path):
    postgres.run(
        "create type mood as enum ('calm')",
        """create table "odd ""one" as select
            12345678901234567890.123456789::numeric as exact, timestamptz '2024-03-31 02:30+02' as at,
            'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid as id, 'calm'::mood as mood, '{"a": 1}'::jsonb as "a""b",
            '10.0.0.1'::inet as address, 12.5::numeric::money as cash""",
    )
    ((exact, at, key, mood, nested, address, cash),), _, _ = read(
        postgres.url('odd "one'), tmp_path
    )
    assert (exact, at) == (
        "12345678901234567890.123456789",
        datetime(2024, 3, 31, 0, 30, tzinfo=UTC),
    )
    assert (key, mood, nested, address) == (
        "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
        "calm",
        '{"a": 1}',
        "10.0.0.1/32",
    )
    assert float(cash) == 12.5


def test_a_log_that_grows_is_pulled_once_and_any_change_is_seen(postgres, tmp_path):
    def check():
        rows, _, lines = read(postgres.url("growing"), tmp_path, is_log=True)
        with postgres.connect() as connection, connection.cursor() as cursor:
            cursor.execute("select * from growing")
            assert Counter(rows) == Counter(cursor.fetchall())
        return [int(line.split()[3].replace(",", "")) for line in lines]

    postgres.put("growing", LOG)
    assert check() == [len(LOG)]
    assert check() == []
    # Late events, and real repeats of earlier rows.
    postgres.put("growing", LOG[:40], "append")
    assert check() == [40]
    postgres.put("growing", LOG[:7].assign(customer="new"), "append")
    assert check() == [7]
    postgres.run("update growing set price = 0 where customer = 'new'")
    assert check() == [7]
    postgres.run("delete from growing where customer = 'u200'", "vacuum freeze growing")
    assert check() == [(LOG.customer != "u200").sum()]
    # A row of a transaction that began before a pull, and ends after it.
    with postgres.connect() as slow, slow.cursor() as cursor:
        cursor.executescript("begin; insert into growing (customer) values ('slow')")
        postgres.put("growing", LOG[:3], "append")
        assert check() == [3]
        cursor.executescript("commit")
    assert check() == [4]
    postgres.run("alter table growing add note text default 'x'")
    assert sum(check()) > len(LOG)


def test_a_view_is_pulled_whole(postgres, tmp_path):
    postgres.run(
        "create view recent as select 'u' || n as customer from generate_series(1, 3) as n"
    )
    assert len(read(postgres.url("recent"), tmp_path, is_log=True)[0]) == 3


def test_a_connection_that_drops_in_mid_read_leaves_no_part(postgres, tmp_path):
    postgres.run("""
        create view failing as select n, repeat('x', 200) as text,
            case when n = 400000 then pg_terminate_backend(pg_backend_pid()) end as drops
        from generate_series(1, 500000) as n
    """)
    with pytest.raises(ChurnmartError, match=r"^postgresql://\S+#failing cannot be read: .+$"):
        read(postgres.url("failing"), tmp_path, is_log=True)
    assert not list(tmp_path.glob("*.parquet"))


@pytest.mark.parametrize(
    ("table", "password", "message"),
    [
        ("nowhere", servers.PASSWORD, "does not exist"),
        ("recent", "wr0ng", "password authentication failed"),
        ("", "", "names no table"),
    ],
)
def test_a_refusal_is_one_line(postgres, tmp_path, monkeypatch, table, password, message):
    monkeypatch.setenv(databases.PASSWORD, password)
    with pytest.raises(ChurnmartError, match=f"^[^\\n]*{message}[^\\n]*$"):
        read(postgres.url(table), tmp_path)


def test_sqlite_cells_keep_their_values_whatever_the_first_rows_hold(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a b.db")) as database, database:
        database.execute("create table t (id, value)")
        database.executemany(
            "insert into t values (?, ?)", [*[(1, None)] * 3000, ("007", 0.1 + 0.2), (2, "n/a")]
        )
    *_, (key, value), last = read(f"sqlite:///{tmp_path}/a b.db#t", tmp_path)[0]
    assert (key, float(value), last) == ("007", 0.1 + 0.2, ("2", "n/a"))
    with pytest.raises(ChurnmartError, match="cannot be read"):
        read(f"sqlite:///{tmp_path}/none.db#t", tmp_path)
    assert not (tmp_path / "none.db").exists()


def test_a_missing_driver_names_its_extra(tmp_path):
    with pytest.raises(ChurnmartError, match="needs the `snowflake` extra"):
        read("snowflake://analyst@account/db#ORDERS", tmp_path)


def test_a_stores_files_are_read_once_and_again_when_they_change(bucket, tmp_path):
    def parts():
        rows, found, _ = read("s3://shop/days/*.csv", tmp_path, is_log=True)
        return sorted(rows), {part: part.stat().st_mtime_ns for part in found}

    bucket.pipe("shop/days/1.csv", b"user,n\na,1\n")
    _, first = parts()
    bucket.pipe("shop/days/2.csv", b"user;n\nb;2\n")
    rows, second = parts()
    assert rows == [("a", "1"), ("b", "2")] and first.items() < second.items()
    bucket.pipe("shop/days/1.csv", b"user,n\na,3\n")
    assert parts()[0] == [("a", "3"), ("b", "2")]
    bucket.pipe("shop/days/3.csv", b"user,n\nc,1\nd,1,2,3\ne,1\n")
    with pytest.raises(ChurnmartError, match=r"s3://shop/days/3\.csv"):
        parts()
    with pytest.raises(ChurnmartError, match="There is no file"):
        read("s3://shop/none/*.csv", tmp_path)
