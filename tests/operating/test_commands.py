"""The ways to run a build, and what its exit code says."""

import shutil
import subprocess
import sys

import pytest

import churnmart
from churnmart.dbt.steps import PUBLISHED, Step, undone
from samples import customers
from support import Project


@pytest.fixture
def project(moved):
    customers(700, seed=1).to_csv(moved.folder / "export.csv", index=False)
    return moved


def assert_published(project):
    assert project.value("select customers from studies") == 700
    assert len(churnmart.load(project.database).predict(customers().tail(2))) == 2


def test_a_retry_that_completes_the_build_publishes(project):
    test = project.folder / "tests/is_ready.sql"
    test.parent.mkdir()
    test.write_text("from {{ ref('shop_features') }} where not exists (from glob('ready'))")
    project.dbt(fails=True)
    (project.folder / "ready").touch()
    project.dbt("retry")
    assert_published(project)


def test_a_build_without_its_tests_fails_and_publishes_once_they_have_run(project):
    assert "has not run" in project.dbt("build", "--exclude-resource-type", "test", fails=True)
    assert project.value("select customers from studies") == 600
    project.dbt("test")
    project.dbt("run", "--select", "published")
    assert_published(project)
    assert "has not run" in project.dbt("run", "--select", "published", fails=True)


def test_steps_in_folders_of_links_as_cosmos_runs_them(project, tmp_path):
    steps = [
        "run -s +shop_features",
        "run --exclude +shop_features published",
        "test",
        "run -s published",
    ]
    for number, step in enumerate(steps):
        (folder := tmp_path / str(number)).mkdir()
        for name in ("dbt_project.yml", "profiles.yml", "packages.yml", "models", "dbt_packages"):
            (folder / name).symlink_to(project.folder / name)
        Project(folder).dbt(*step.split())
        shutil.rmtree(folder)
    assert_published(project)


def test_from_another_folder_with_another_target_path_and_an_empty_owner(project, tmp_path):
    project.edit("dbt_project.yml", "clean-targets", "target-path: built\nclean-targets")
    (project.folder / "state/target.txt").write_text("\n")
    Project(tmp_path).dbt(
        "build", "--project-dir", project.folder, "--profiles-dir", project.folder
    )
    assert not list(tmp_path.glob("*.duckdb"))
    assert_published(project)


def test_a_renamed_study_stops_until_it_is_given_its_history_and_model(moved):
    for path in [moved.folder / "dbt_project.yml", *moved.folder.glob("models/shop/*")]:
        text = path.read_text().replace("shop", "store")
        path.unlink()
        (
            renamed := moved.folder / str(path.relative_to(moved.folder)).replace("shop", "store")
        ).parent.mkdir(exist_ok=True)
        renamed.write_text(text)
    assert "set renamed_from: shop" in moved.dbt(fails=True)
    moved.configure("store", {"retrain": False})
    assert "store.parquet is missing" in moved.dbt(
        "run", "-s", "study_settings", "study_list", "fits", fails=True
    )
    moved.configure("store", {"renamed_from": "shop"})
    assert "using the stored model" in moved.dbt()
    assert moved.query("select study, count(*) from score_history group by 1").values.tolist() == [
        ["store", 600]
    ]
    assert not list(moved.folder.glob("state/*/shop*"))


def steps(**changes):
    """A model of the user's, one of churnmart's after it, and a test of each."""
    graph = {
        "model.theirs.source": [], "test.theirs.source_test": ["model.theirs.source"],
        "model.churnmart.ours": ["model.theirs.source"], "test.churnmart.our_test": ["model.churnmart.ours"],
        "model.theirs.unrelated": [], PUBLISHED: ["model.churnmart.ours"],
    }  # fmt: skip
    return {
        node: Step(
            parents, node.split(".")[0], *changes.get(node.split(".")[2], ("success", False, 1))
        )
        for node, parents in graph.items()
    }


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"source": (None, False, 0), "unrelated": ("error", False, 1)}, []),
        ({"source_test": ("fail", False, 2)}, ["source_test failed"]),
        ({"source": ("success", False, 2)}, ["ours has not run"]),
        ({"ours": ("success", False, 2)}, ["our_test has not run"]),
        ({"ours": ("running", False, 1)}, ["ours has not run"]),
        ({"our_test": ("running", True, 2)}, ["our_test has not run"]),
    ],
)
def test_what_stands_before_a_publication(changes, expected):
    assert undone(steps(**changes), tests_in_order=False) == expected


def test_a_missing_openmp_library_gets_advice(tmp_path):
    (tmp_path / "lightgbm.py").write_text(
        "raise OSError('libgomp.so.1: cannot open shared object file')"
    )
    command = [sys.executable, "-c", "import churnmart; churnmart.load()"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "ChurnmartError: LightGBM needs the system's OpenMP" in result.stderr
