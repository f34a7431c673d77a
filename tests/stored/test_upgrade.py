"""Studies that format version 1 wrote on simulated data, with an analyst's edits, and the features that it gave."""

import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from support import Project, churnmart

pytestmark = pytest.mark.xdist_group("upgrade")
STORED = Path(__file__).parent / "v1_edited"


def files(project):
    return {
        path: path.read_text()
        for path in [project.folder / "dbt_project.yml", *project.folder.glob("models/*/*")]
    }


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(shutil.copytree(STORED, tmp_path_factory.mktemp("upgrade") / "old"))
    for study in project.settings():
        cutoffs = duckdb.sql(
            f"select distinct as_of from '{STORED}/{study}_features.parquet'"
        ).fetchall()
        project.configure(study, {"cutoffs": [day for (day,) in cutoffs]})
    assert "Upgraded the models of shop" in churnmart("deps", project.folder)
    project.dbt("run", "--select", "+study_columns")
    return project


@pytest.mark.parametrize("study", ["firm", "shop"])
def test_the_features_are_those_that_it_gave(project, study):
    before, after = (
        project.query(f"from {table} order by customer_id, as_of", "warehouse.duckdb").sort_index(
            axis=1
        )
        for table in (f"'{STORED}/{study}_features.parquet'", f"{study}_features")
    )
    assert len(before) > 30
    # The forecast has taken the place of the value.
    before = before.drop(columns="customer_value")
    after = after.merge(before[["as_of"]].drop_duplicates())[before.columns]
    pd.testing.assert_frame_equal(after, before, check_exact=True)


def test_untouched_lines_become_measures_and_the_old_files_are_kept(project):
    measures = project.settings()["shop"]["sources"]["events"]["measures"]
    assert (measures["price"], "units" in measures) == ("number", False)
    assert "# The web shop." in (project.folder / "dbt_project.yml").read_text()
    kept = project.folder / "models_before_upgrade/shop/shop_features.sql"
    assert kept.read_text() == (STORED / "models/shop/shop_features.sql").read_text()


def test_it_happens_once_and_an_interrupted_one_begins_again(project):
    upgraded = files(project)
    assert "Upgraded" not in churnmart("deps", project.folder)
    shutil.copy(STORED / "models/shop/shop_columns.sql", project.folder / "models/shop")
    assert "Upgraded" in churnmart("deps", project.folder)
    assert files(project) == upgraded
