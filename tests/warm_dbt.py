"""Importing this does the work that every dbt command would repeat: its imports, its schemas, and compiling Jinja."""

import gc
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import dbt.task.build  # noqa: F401
from dbt.cli.main import dbtRunner
from dbt_common.clients import jinja
from dbt_common.tests import enable_test_caching

import churnmart.dbt.models
import churnmart.tasks.fits  # noqa: F401

ROOT = Path(__file__).parents[1]
COMPILED = {}
compile_anew = jinja.MacroFuzzEnvironment.compile


def compile_once(environment, source):
    if (key := (type(environment), source)) not in COMPILED:
        COMPILED[key] = compile_anew(environment, source)
    return COMPILED[key]


jinja.MacroFuzzEnvironment.compile = compile_once
enable_test_caching()
with TemporaryDirectory() as folder:
    shutil.copytree(ROOT / "dbt_project", Path(folder, "dbt_project"))
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, folder)
    # The static parser starts threads, for which a fork would wait for ever.
    folders = ["--project-dir", folder, "--profiles-dir", folder]
    parsed = dbtRunner().invoke(["parse", "--quiet", "--no-static-parser", *folders])
for macro in parsed.result.macros.values():
    jinja.get_template(macro.macro_sql, {})
gc.freeze()
