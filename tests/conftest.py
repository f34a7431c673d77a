"""Builds take seconds, so each is made once, by whichever worker needs it first."""

import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from support import Project

LONGEST = ("test_docs.py", "test_installing.py", "test_customer_tables.py", "test_failures.py")


def pytest_collection_modifyitems(items):
    """A long test at the end would leave the other worker idle."""
    items.sort(key=lambda item: item.path.name not in LONGEST)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """`built(name, make)` is the project that `make(project)` builds. Tests only read it.

    CHURNMART_TEST_BUILDS names a folder in which builds are kept from one run to the next.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    builds = Path(os.environ.get("CHURNMART_TEST_BUILDS", shared))

    def once(name, make):
        project, done = Project(builds / name), builds / f"{name}.done"
        with FileLock(builds / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(project.folder, ignore_errors=True)
                project.folder.mkdir()
                make(project)
                done.touch()
        return project

    return once


@pytest.fixture(scope="session")
def examples(built):
    """A bare `dbt build` of the examples, with dbt's log and manifest."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DBT_LOG_LEVEL_FILE", "debug")
        return built("examples", lambda project: Project.of_examples(project.folder).dbt())
