"""A build that cannot be trusted stops, says why, and leaves the published file as it was."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import dbt_server
from samples import customers

TABLE = customers()
EXPORTS = {
    "a vanished column": (TABLE.drop(columns="calls"), '"calls"'),
    "duplicate ids": (TABLE.replace({"c9": "c8"}), "2 rows for the customer id 'c8'"),
    "decimal commas": (
        TABLE.assign(spend=TABLE.spend.astype(str).str.replace(".", ",")),
        "column 'spend' in export.csv",
    ),
    "a new word for churn": (TABLE.replace({"yes": "left"}), "new labels, such as 'left'"),
}
SETTINGS = {
    "misspelt": ({"treshold": 0.4}, "has no setting `treshold`. Did you mean `threshold`?"),
    "out of range": ({"test_share": 20}, "test_share must be a number from 0 to 0.9, not 20"),
    "unknown column": ({"exclude": ["plans"]}, "Did you mean `plan`?"),
    "unknown classifier": ({"candidates": {"forest": {}}}, "Did you mean `random_forest`?"),
    "a model as a log": ({"model": "shop_features", "kind": "events"}, "so no kind"),
    "missing file": ({"customers_file": "gone.csv"}, "gone.csv"),
}


def assert_stops(project, message):
    before = project.database.read_bytes()
    assert message in " ".join(project.dbt(fails=True).split())
    assert project.database.read_bytes() == before


def next_month(project):
    customers(700, seed=1).to_csv(project.folder / "export.csv", index=False)


def assert_recovers(project):
    project.dbt()
    assert project.value("select customers from studies") == 700
    assert project.value("select count(distinct scoring_id) from score_history") == 2
    assert not list(project.folder.glob("churn.duckdb.*"))


@pytest.mark.parametrize("case", EXPORTS)
def test_an_export_that_changed_too_much(moved, case):
    table, message = EXPORTS[case]
    table.to_csv(moved.folder / "export.csv", index=False)
    assert_stops(moved, message)


@pytest.mark.parametrize("case", SETTINGS)
def test_a_wrong_setting(moved, case):
    settings, message = SETTINGS[case]
    moved.configure("shop", settings)
    assert_stops(moved, message)


def test_a_failing_test_of_the_analysts(moved):
    next_month(moved)
    moved.edit(
        "_shop.yml", "      - name: age\n", "      - name: age\n        data_tests: [not_null]\n"
    )
    assert_stops(moved, "not_null_shop_features_age")


def test_a_build_that_leaves_out_the_file_or_the_settings_fails(moved):
    before = moved.database.read_bytes()
    moved.configure("shop", {"exclude": ["plan"]})
    assert "Nothing was published" in moved.dbt("build", "--select", "shop_features+", fails=True)
    assert moved.database.read_bytes() == before


def test_an_owner_that_the_profile_lacks_does_not_divert_the_build(moved):
    (moved.folder / "state/target.txt").write_text("prod")
    assert "Write local into it" in moved.dbt("run", "-s", "stored_scores", fails=True)


def test_a_second_target_has_results_and_history_of_its_own(moved):
    next_month(moved)
    before = moved.database.read_bytes()
    moved.edit(
        "profiles.yml", "outputs:\n", "outputs:\n    dev: {type: duckdb, path: dev.duckdb}\n"
    )
    moved.dbt("build", "--target", "dev", "--select", "+published")
    assert moved.database.read_bytes() == before
    assert len(list(moved.folder.glob("state/score_history/*"))) == 1
    assert len(moved.query("from score_history", "churn_targets/dev/churn.duckdb")) == 700


def test_a_missing_or_mismatched_package_names_the_remedy(moved):
    moved.edit("dbt_packages/**/splits.sql", "-- One row", "-- A row")
    assert_stops(moved, "churnmart deps")
    shutil.rmtree(moved.folder / "dbt_packages")
    assert_stops(moved, "dbt deps")
    moved.dbt("deps")
    moved.dbt("build", "--exclude", "tag:ml")


PUBLISHING = "START python table model main_churnmart.published"


@contextmanager
def building(project, until):
    """A build that has printed these words, and the rest of its output."""
    with TemporaryDirectory() as folder:
        os.mkfifo(pipe := Path(folder, "output"))
        build = dbt_server.start(project.folder, ["build"], pipe)
        with pipe.open() as output:
            next(line for line in output if until in line)
            yield build, output
        build.join()


def test_a_killed_build(moved):
    next_month(moved)
    before, draft = moved.database.read_bytes(), moved.folder / "churn.duckdb.draft"
    with building(moved, until="training on") as (build, _):
        build.kill()
    assert "Could not find previous run" in moved.dbt("retry", fails=True)
    with building(moved, until=PUBLISHING) as (build, _):
        while not list(draft.glob("*/*.parquet")):
            assert build.is_alive()
        build.kill()
    assert moved.database.read_bytes() == before
    assert_recovers(moved)


def test_two_builds_at_once(moved):
    next_month(moved)
    with building(moved, until="training on") as (first, output):
        os.kill(first.pid, signal.SIGSTOP)
        try:
            assert_stops(moved, "Could not set lock")
        finally:
            os.kill(first.pid, signal.SIGCONT)
        output.read()
    assert first.exitcode == 0
    assert moved.value("select customers from studies") == 700


def test_a_full_disk(shop, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk]
    if (
        not shutil.which("mount")
        or subprocess.run(mount, capture_output=True, check=False).returncode
    ):
        pytest.skip("a small disk takes the right to mount one")
    try:
        project = shop.copy(disk / "project")
        next_month(project)
        before = project.database.read_bytes()
        with building(project, until=PUBLISHING) as (build, rest):
            os.kill(build.pid, signal.SIGSTOP)
            with (disk / "ballast").open("wb") as ballast:
                os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free - 600_000)
            os.kill(build.pid, signal.SIGCONT)
            output = rest.read()
        assert build.exitcode != 0
        assert "No space left on device" in output
        assert project.database.read_bytes() == before
        (disk / "ballast").unlink()
        assert_recovers(project)
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)
