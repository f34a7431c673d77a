"""churnmart outside its checkout: from a wheel, from git, as a dbt package, and in older clients."""

import json
import shutil
import subprocess
import sys

import pytest

from samples import customers
from support import ROOT, Project


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a git repository of its own."""
    folder = tmp_path / "churnmart"
    for name in ("dbt_project", "models_py"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("README.md", "pyproject.toml", "dbt_project.yml"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        run(*git, *command, cwd=folder)
    return folder


def test_two_commands_after_installing_a_wheel_or_from_git(repository, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, repository)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    customers().to_csv(tmp_path / "export.csv", index=False)
    for name, source in {
        "wheel": next(tmp_path.glob("*.whl")),
        "git": f"git+{repository.as_uri()}",
    }.items():
        run(programs / "pip", "install", "--no-compile", source)
        run(programs / "churnmart", "init", name, "--customers", "export.csv", cwd=tmp_path)
        project = Project(tmp_path / name)
        project.dbt(program=programs / "dbt")
        assert project.value("select count(churn_probability) from customer_scores") == 600
        run(programs / "churnmart", "report", cwd=project.folder)
        assert "600" in (project.folder / "report.html").read_text()
        run(programs / "pip", "uninstall", "--yes", "churnmart")


def test_a_study_on_a_model_of_the_users_own_project(repository, tmp_path):
    project = Project(tmp_path / "theirs")
    files = {
        "dbt_project.yml": "name: theirs\nprofile: theirs\nflags:\n  send_anonymous_usage_stats: false\n"
        "vars:\n  churn_studies:\n    accounts:\n      model: dim_accounts\n",
        "profiles.yml": "theirs: {target: dev, outputs: {dev: {type: duckdb, path: theirs.duckdb, threads: 4}}}",
        "packages.yml": f"packages: [{{git: '{repository.as_uri()}', revision: main}}]",
        "seeds/accounts.csv": customers().to_csv(index=False),
        "models/dim_accounts.sql": "select * exclude (churn), churn::boolean as churned from {{ ref('accounts') }}",
        "models/predictions.sql": "select 'theirs' as owner",
        "models/telco_features.sql": "select 1 as one",
    }
    for name, content in files.items():
        (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / name).write_text(content)
    project.dbt("deps")
    assert "require_ref_searches_node_package_before_root" in project.dbt(fails=True)
    project.edit(
        "dbt_project.yml",
        "flags:\n",
        "flags:\n  require_ref_searches_node_package_before_root: true\n",
    )
    project.dbt()
    assert project.query("select study, customers from studies").values.tolist() == [
        ["accounts", 600]
    ]
    assert project.value("select count(*) from predictions") == 4 * 550
    assert project.query("from main.predictions", "theirs.duckdb").owner[0] == "theirs"


READ_WITH_DUCKDB = """
import duckdb, json
database = duckdb.connect("churn.duckdb", read_only=True)
tables = [name for (name,) in database.sql("show tables").fetchall()]
print(json.dumps([duckdb.__version__, {t: len(database.sql(f"from {t}").fetchall()) for t in tables}]))
"""
READ_WITH_SQLALCHEMY = """
import duckdb, json, sqlalchemy
engine = sqlalchemy.create_engine("duckdb:///churn.duckdb", connect_args={"read_only": True})
with engine.connect() as database:
    tables = sqlalchemy.inspect(database).get_table_names()
    rows = {t: len(database.execute(sqlalchemy.text(f"select * from {t}")).all()) for t in tables}
print(json.dumps([duckdb.__version__, rows]))
"""


@pytest.mark.parametrize(
    ("version", "others", "script"),
    [("1.1.3", [], READ_WITH_DUCKDB), ("1.4.1", ["duckdb-engine"], READ_WITH_SQLALCHEMY)],
    ids=["duckdb 1.1", "duckdb 1.4 through sqlalchemy"],
)
def test_older_clients_read_every_table(examples, tmp_path, version, others, script):
    if version == "1.1.3" and sys.version_info >= (3, 14):
        pytest.skip("DuckDB 1.1 has no wheel for this Python")
    run(sys.executable, "-m", "pip", "install", "--target", tmp_path, f"duckdb=={version}", *others)
    shutil.copy(examples.database, tmp_path)
    found = json.loads(run(sys.executable, "-c", script, cwd=tmp_path))
    sizes = examples.query("select table_name, estimated_size from duckdb_tables()")
    assert found == [version, dict(sizes.values.tolist())]
