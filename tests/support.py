"""Runs the product as a user does, and reads what it published."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

import dbt_server
from churnmart.cli import main
from churnmart.common.sql import literal

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
PUBLIC_DATA = ROOT.parent / "shared" / "data"
# For a study whose test does not look at how good its model is.
QUICK = {"candidates": {"blend": False, "randomised_trees": False}, "folds": 2}

needs_public_data = pytest.mark.skipif(
    not PUBLIC_DATA.is_dir(), reason="the public data sets are not in ../shared/data"
)


@cache
def reader():
    """Starting DuckDB takes longer than most queries."""
    return duckdb.connect()


def doc_blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


def churnmart(*arguments, fails=False):
    """The output of a command that must succeed, or else fail with a message and no traceback."""
    result = CliRunner().invoke(main, [str(item) for item in arguments], catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.output
    return result.output


@dataclass
class Project:
    folder: Path

    @classmethod
    def of_examples(cls, folder, studies=None):
        """A copy of this repository's dbt project, with all of its studies or some."""
        shutil.copytree(ROOT / "dbt_project", folder / "dbt_project")
        for name in ("dbt_project.yml", "profiles.yml"):
            shutil.copy(ROOT / name, folder)
        project = cls(folder)
        project.keep_only(*studies or project.settings(), models="dbt_project/models/examples")
        return project

    @property
    def database(self):
        return self.folder / "churn.duckdb"

    @property
    def output(self):
        """What the last dbt command printed."""
        return (self.folder / "output.txt").read_text()

    def init(self, study, *arguments):
        return churnmart("init", self.folder, "--study", study, *arguments)

    def settings(self):
        return YAML().load(self.folder / "dbt_project.yml")["vars"]["churn_studies"]

    def configure(self, study, settings):
        """Adds to a study's settings; None removes the study."""
        yaml = YAML()
        yaml.width = 4096
        config = yaml.load(self.folder / "dbt_project.yml")
        studies = config["vars"]["churn_studies"]
        if settings is None:
            del studies[study]
        else:
            studies.setdefault(study, {}).update(settings)
        yaml.dump(config, self.folder / "dbt_project.yml")

    def keep_only(self, *studies, models="models"):
        for study in set(self.settings()) - set(studies):
            shutil.rmtree(self.folder / models / study)
            self.configure(study, None)

    def edit(self, name, old, new):
        found = (path for path in self.folder.rglob(name) if "target" not in path.parts)
        path = min(found, key=lambda path: len(path.parts))
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def dbt(self, *arguments, fails=False, program=None):
        arguments, output = arguments or ["build"], self.folder / "output.txt"
        if program:
            with output.open("w") as file:
                code = subprocess.call(
                    [program, *arguments], cwd=self.folder, stdout=file, stderr=file
                )
        else:
            code = dbt_server.run(self.folder, arguments, output)
        assert (code != 0) == fails, re.sub(r".* SKIP .*\n", "", self.output)[-4000:]
        return self.output

    def query(self, sql, database="churn.duckdb"):
        name = Path(database).stem
        with reader().cursor() as connection:
            connection.execute(f"attach {literal(self.folder / database)} as {name} (read_only)")
            try:
                return connection.execute(f"use {name}").sql(sql).df()
            finally:
                connection.execute(f"use memory; detach {name}")

    def table(self, name, study, where="true"):
        return self.query(
            f"select * exclude (study) from {name} where study = '{study}' and {where}"
        )

    def value(self, sql):
        return self.query(sql).iloc[0, 0]

    def copy(self, folder):
        shutil.copytree(
            self.folder, folder, ignore=shutil.ignore_patterns("compiled", "run", "logs")
        )
        return Project(folder)
