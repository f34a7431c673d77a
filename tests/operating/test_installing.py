"""churnmart outside its checkout: from a wheel, from git, as a dbt package, and in older clients."""

import json
import shutil
import subprocess
import sys

import pytest

from samples import customers
from support import BIN, ROOT, Project, churnmart


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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


@pytest.mark.slow
def test_two_commands_after_installing_a_wheel_or_from_git(repository, tmp_path, monkeypatch):
    """With pip, which takes an older dbt-core than uv does."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, repository)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    programs = tmp_path / "venv/bin"
    customers().to_csv(tmp_path / "export.csv", index=False)
    run(programs / "pip", "install", "--no-compile", f"git+{repository.as_uri()}")
    (installed,) = (tmp_path / "venv").glob("lib/*/site-packages/churnmart")
    from_git = contents(installed)
    run(programs / "pip", "uninstall", "--yes", "churnmart")
    run(programs / "pip", "install", "--no-compile", next(tmp_path.glob("*.whl")))
    assert contents(installed) == from_git

    run(programs / "churnmart", "init", "shop", "--customers", "export.csv", cwd=tmp_path)
    (project := Project(tmp_path / "shop")).dbt(program=programs / "dbt")
    assert project.value("select count(churn_probability) from customer_scores") == 600
    run(programs / "churnmart", "report", cwd=project.folder)
    assert "600" in (project.folder / "report.html").read_text()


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
    churnmart("deps", project.folder)
    assert (project.folder / "packages.yml").read_text() == files["packages.yml"]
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


@pytest.mark.parametrize("listed_in", ["packages.yml", "dependencies.yml"])
def test_the_package_joins_a_projects_others_and_outlasts_dbt_deps(tmp_path, listed_in):
    (tmp_path / "utils").mkdir()
    (tmp_path / "utils/dbt_project.yml").write_text("name: utils")
    (folder := tmp_path / "theirs").mkdir()
    (folder / "dbt_project.yml").write_text(
        "name: theirs\nprofile: theirs\nflags: {send_anonymous_usage_stats: false}\n"
        "vars: {churn_studies: {accounts: {model: accounts}}}"
    )
    (folder / "models").mkdir()
    (folder / "models/accounts.sql").write_text("select 1 as customer_id, true as churned")
    (folder / "profiles.yml").write_text("theirs: {target: dev, outputs: {dev: {type: duckdb}}}")
    (folder / listed_in).write_text("packages:\n  - local: ../utils  # Ours.\n")
    (project := Project(folder)).dbt("deps")
    churnmart("deps", folder)
    listed = (folder / listed_in).read_text()
    assert "# Ours." in listed
    project.dbt("parse")
    project.dbt("deps")
    assert (folder / "dbt_packages/churnmart/dbt_project.yml").is_file()
    churnmart("deps", folder)
    assert (folder / listed_in).read_text() == listed


READ_WITH_SQLALCHEMY = """
import duckdb, json, sqlalchemy
engine = sqlalchemy.create_engine("duckdb:///churn.duckdb", connect_args={"read_only": True})
with engine.connect() as database:
    tables = sqlalchemy.inspect(database).get_table_names()
    rows = {t: len(database.execute(sqlalchemy.text(f"select * from {t}")).all()) for t in tables}
print(json.dumps([duckdb.__version__, rows]))
"""


def test_an_older_client_reads_every_table(examples, tmp_path):
    """1.4.2 is the oldest DuckDB for this Python. The file's format is that of 1.0."""
    run(
        BIN / "uv",
        "pip",
        "install",
        "--no-config",
        "--python",
        sys.executable,
        "--target",
        tmp_path,
        "duckdb==1.4.2",
        "duckdb-engine",
    )
    shutil.copy(examples.database, tmp_path)
    found = json.loads(run(sys.executable, "-c", READ_WITH_SQLALCHEMY, cwd=tmp_path))
    sizes = examples.query("select table_name, estimated_size from duckdb_tables()")
    assert found == ["1.4.2", dict(sizes.values.tolist())]
    assert (
        examples.value("select tags['storage_version'] from duckdb_databases() where not internal")
        == "v1.0.0+"
    )
