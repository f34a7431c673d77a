"""A log large enough for its cutoffs to stay put, and for training to leave some of them out."""

import duckdb
import pytest

from support import Project

pytestmark = pytest.mark.xdist_group("large_log")


def export(project, name, days):
    """Each of 12,000 customers comes on one day in four, until they leave."""
    duckdb.sql(f"""
        select 'c' || id as customer, date '2024-01-01' + day::integer as ordered_on
        from range(12000) as ids (id), unnest({days}) as days (day)
        where hash(hash(id), day) % 4 = 0 and day < 100 + hash(id) % 600
    """).write_csv(str(project.folder / "log" / name))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("large_log"))
    (project.folder / "log").mkdir()
    export(project, "year.csv", "range(242)")
    project.init("shop", "--events", project.folder / "log/*.csv", "--horizon-days", 30)
    project.configure("shop", {"candidates": {"one_column_rule": False, "randomised_trees": False}})
    project.dbt()
    return project


def test_each_customer_trains_at_every_third_cutoff_and_all_are_tested(project):
    rows = project.query(
        """
        select as_of, any_value(splits.split) as split, count(splits.customer_id) / count(*) as share
        from shop_features left join main_churnmart.splits using (customer_id, as_of)
        where shop_features.churned is not null group by as_of
        """,
        "warehouse.duckdb",
    )
    judged = rows.dropna()
    assert sorted(judged.split) == ["test", "validation"]
    assert judged.share.eq(1).all()
    assert rows.share[rows.split.isna()].between(0.3, 0.37).all()
    assert "sample of" in project.table("model_checks", "shop", "check_name = 'sampled'").message[0]


def test_an_added_day_keeps_the_cutoffs_and_the_model(project):
    past = "select distinct as_of from shop_features where churned is not null order by 1"
    cutoffs, scored = project.query(past), project.value("select as_of from studies")
    export(project, "day.csv", "[242]")
    assert "using the stored model" in project.dbt()
    assert project.query(past).equals(cutoffs)
    assert (project.value("select as_of from studies") - scored).days == 1
