"""Two logs through Spark and through DuckDB, set up as docs/scale.md says.

Spark runs in local mode or, with CHURNMART_TEST_SPARK_CLUSTER=1, as a master, two workers and a Thrift server.
"""

import os
import shutil
from importlib.util import find_spec

import duckdb
import pandas as pd
import pytest
from ruamel.yaml import YAML

from samples import events
from servers import spark_cluster
from support import QUICK, Project, doc_blocks

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("spark"),
    pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java 17 or later"),
    pytest.mark.skipif(not find_spec("pyspark"), reason="the `spark` extra is not installed"),
]

ODD = [
    ("u1", "1970-01-01", "view", 1.0),
    ("u1", "2023-08-15 10:00:00.250", " VIEW ", -3.0),
    (" u2 ", "2023-08-15 23:59:59", "n/a", None),
    ("NULL", "2023-08-15", "view", 1.0),
    (None, "2023-08-15", "view", 1.0),
    ("u3", None, "view", 1.0),
    *[("u4", "2023-09-01", "${env:HOME} \\n", 1.0)] * 2,
]


def merge(config, addition):
    for key, value in addition.items():
        if isinstance(value, dict) and key in config:
            merge(config[key], value)
        else:
            config[key] = value


@pytest.fixture(scope="module")
def thrift_port(tmp_path_factory):
    if not os.environ.get("CHURNMART_TEST_SPARK_CLUSTER"):
        yield None
        return
    with spark_cluster(folder := tmp_path_factory.mktemp("cluster") / "spark") as port:
        yield port
        assert all(list(folder.glob(f"{worker}/app-*/*/stderr")) for worker in ("one", "two"))


@pytest.fixture(scope="module")
def project(tmp_path_factory, thrift_port):
    project = Project(tmp_path_factory.mktemp("spark"))
    odd = pd.DataFrame(ODD, columns=["customer", "at", "action", "price"])
    log = pd.concat([events(600), odd.assign(at=pd.to_datetime(odd["at"], format="ISO8601"))])
    log = log[~log["at"].between("2023-04-01", "2023-04-20")]
    file = project.folder / "views.parquet"
    # An instant, which both engines must turn into the time of the reporting zone.
    duckdb.from_df(log).select(
        '* replace (timezone(\'UTC\', "at"::timestamp) as "at")'
    ).write_parquet(str(file))
    asked = log.dropna().sample(900, random_state=0)
    tickets = asked[["customer", "at"]].assign(topic=["bill", "fault", "other"] * 300)
    tickets.to_parquet(
        second := project.folder / "tickets.parquet", index=False, coerce_timestamps="us"
    )
    for study in ("visits", "local"):
        flags = ["--amount", "price", "--horizon-days", 30, "--time-zone", "Europe/Paris"]
        project.init(study, "--events", file, "--events", second, *flags)
        project.configure(study, QUICK)

    yaml = YAML()
    for name, block in zip(
        ("dbt_project.yml", "profiles.yml"), doc_blocks("spark.md", "yaml"), strict=False
    ):
        config = yaml.load(project.folder / name)
        merge(
            config,
            yaml.load(block.replace("s3a://bucket/churn", str(project.folder / "spark_results"))),
        )
        yaml.dump(config, project.folder / name)
    config = yaml.load(project.folder / "dbt_project.yml")
    for name, source in config["vars"]["churn_studies"]["visits"]["sources"].items():
        source["spark_table"] = f"parquet.`{project.folder / name}.parquet`"
    yaml.dump(config, project.folder / "dbt_project.yml")
    config = yaml.load(project.folder / "profiles.yml")
    # On so few rows, Java's optimising compiler and Spark's own tuning cost more than they save.
    session = config["churn_project"]["outputs"]["spark"]["server_side_parameters"]
    session["spark.driver.extraJavaOptions"] = "-XX:TieredStopAtLevel=1"
    for name in ("codegen.wholeStage", "adaptive.enabled", "constraintPropagation.enabled"):
        session[f"spark.sql.{name}"] = "false"
    if thrift_port:
        target = yaml.load(doc_blocks("spark.md", "yaml")[2])["spark"]
        config["churn_project"]["outputs"]["spark"] = {
            **target,
            "host": "127.0.0.1",
            "port": thrift_port,
        }
    yaml.dump(config, project.folder / "profiles.yml")
    # A table of an earlier run must be replaced, and not added to.
    stale = project.folder / "spark_results/visits_features"
    stale.mkdir(parents=True)
    shutil.copy(file, stale / "part-0.parquet")
    for command in doc_blocks("spark.md", "sh")[-1].splitlines():
        if command.startswith("dbt"):
            project.dbt(*command.split("#")[0].split()[1:])
    return project


def test_both_engines_give_the_same_features(project):
    spark, local = (
        project.query(f"from {study}_features order by 1, 2") for study in ("visits", "local")
    )
    assert local.as_of.nunique() > 10
    assert local.tickets_event_count.min() == 0 < local.tickets_topic_variety.max()
    pd.testing.assert_frame_equal(spark, local, rtol=1e-9)


def test_duckdb_goes_on_to_lifecycle_tables_and_scores(project):
    months, expected = (project.table("churn_by_period", study) for study in ("visits", "local"))
    # Spark hands on no days, and so no revenue.
    pd.testing.assert_frame_equal(
        months, expected.assign(revenue=float("nan"), guest_revenue=float("nan"))
    )
    spark, local = (project.table("studies", study).iloc[0] for study in ("visits", "local"))
    assert spark.test_roc_auc == pytest.approx(local.test_roc_auc, abs=1e-3)
    assert spark.data_origin.startswith("parquet.")
    assert {"days with", "stray dat"} <= set(project.table("data_issues", "visits").issue.str[:9])


def test_results_from_other_settings_are_refused(project):
    project.configure("visits", {"horizon_days": 14})
    assert "changed since Spark built it" in project.dbt("run", "-s", "study_columns", fails=True)
