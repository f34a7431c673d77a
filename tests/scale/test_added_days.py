"""A build after files were added or changed gives the tables of a full build."""

import os

import pandas as pd
import pytest

from samples import events
from support import Project

pytestmark = pytest.mark.xdist_group("added_days")

ADDED = ["late", "empty"]
REBUILT = [
    "changed",
    "removed",
    "edited",
    "setting",
    "window",
    "deduplicated",
    "function",
    "rates",
    "shifted",
]
# Sessions that a late event joins across midnight, from either side, and a stray date.
EARLY = [("a", "2023-03-01 23:40"), ("a", "2023-03-02 00:20"), ("b", "2023-05-02 00:05")]
LATE = [("a", "2023-03-01 23:55"), ("b", "2023-05-01 23:50"), ("new", "1970-01-01 00:00")]


def rows(pairs):
    table = pd.DataFrame(pairs, columns=["customer", "at"])
    return table.assign(at=pd.to_datetime(table["at"]), action="late", price=2.5, units=1)


def tables(project):
    return {
        (study, part): project.query(f"from {study}_{part} order by all", "warehouse.duckdb")
        for study in ADDED + REBUILT
        for part in ("days", "day_values", "calendar", "features")
    }


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("added_days") / "it's [here]")
    log = events(100)
    is_late = (log["at"] >= "2023-12-31") | (log.index % 97 == 0)
    for study in ADDED + REBUILT:
        (folder := project.folder / study).mkdir(parents=True)
        log[~is_late].to_csv(folder / "b.csv", index=False)
        rows(EARLY).to_csv(folder / "c.csv", index=False)
        project.init(study, "--events", folder / "*.csv", "--amount", "price", "--horizon-days", 30)
    counted = "select\n"
    running = "sum(count(*)) over (partition by customer_id order by activity_date) as so_far,"
    project.edit("window_days.sql", counted, f"{counted} {running}")
    cleaned = "churnmart.cleaned(ref('stg_deduplicated__events'))"
    first = (
        "'(select distinct on (customer_id, price // 10) * from ' ~ {} ~ ' order by occurred_at)'"
    )
    project.edit("deduplicated_events.sql", cleaned, first.format(cleaned))
    (project.folder / "rates.csv").write_text("rate\n1\n")
    project.edit("rates_days.sql", "') }}\ngroup", "') }}, 'rates.csv'\ngroup")
    project.edit("rates_days.sql", counted, f"{counted} max(price * rate) as converted,")
    project.edit(
        "shifted_days.sql",
        "{{ ref('shifted_events') }}",
        "(select * replace (activity_date - 3 as activity_date) from {{ ref('shifted_events') }})",
    )
    hook = "'by_day', pre_hook='create or replace macro scaled(x) as 2 * x'"
    project.edit("function_days.sql", "'by_day'", hook)
    project.edit("function_days.sql", counted, f"{counted} max(scaled(price)) as top,")
    select = ["--select", *(f"+{study}_features" for study in ADDED + REBUILT)]
    project.dbt("run", *select)

    for study in set(ADDED + REBUILT) - {"empty"}:
        pd.concat([log[is_late], rows(LATE)]).to_csv(project.folder / study / "a.csv", index=False)
    rows([("", "2023-01-01")]).to_csv(project.folder / "empty/a.csv", index=False)
    changed = project.folder / "changed/c.csv"
    before = changed.stat()
    changed.write_text(changed.read_text().replace("2.5", "7.5"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    (project.folder / "removed/c.csv").unlink()
    project.edit("stg_edited__events.sql", "{{ churnmart.number('units') }}", "7")
    (project.folder / "rates.csv").write_text("rate\n2\n")
    project.edit("function_days.sql", "2 * x", "3 * x")
    project.configure("setting", {"session_gap_minutes": 600})
    output, second = project.dbt("run", *select), tables(project)
    project.dbt("run", "--full-refresh", *select)
    return project, output, second, tables(project)


@pytest.mark.parametrize("study", ADDED + REBUILT)
def test_the_tables_are_those_of_a_full_build(builds, study):
    _, output, second, full = builds
    assert (f"1 new file(s) to {study}_days" in output) == (study in ADDED)
    for key in (key for key in full if key[0] == study):
        pd.testing.assert_frame_equal(second[key], full[key], check_exact=True)


def test_a_late_event_joins_sessions_across_midnight(builds):
    days = builds[2]["late", "days"].groupby("customer_id")
    assert days.session_count.sum()[["a", "b"]].tolist() == [1, 1]
    assert (days.session_microseconds.sum()[["a", "b"]] / 6e7).tolist() == [40, 15]


def test_a_changed_file_is_read_again_whatever_its_size_and_date(builds):
    assert builds[2]["changed", "days"].query("customer_id == 'b'").net_amount_max.max() == 7.5


def test_no_copy_of_a_changed_or_removed_file_stays(builds):
    folder = builds[0].folder
    assert len(list(folder.glob("warehouse_files/*.parquet"))) == len(list(folder.glob("*/*.csv")))
