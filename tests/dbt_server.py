"""Runs dbt in a fork of a process that has run it once, which saves each command some seconds."""

import gc
import multiprocessing
import os

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["warm_dbt"])


def run(folder, arguments, output):
    """The exit code."""
    process = CONTEXT.Process(
        target=_run, args=(folder, list(map(str, arguments)), output, dict(os.environ))
    )
    process.start()
    process.join()
    return process.exitcode


def _run(folder, arguments, output, environment):
    from dbt.cli.main import cli

    os.environ.update(environment, DBT_USE_COLORS="false")
    gc.disable()
    os.chdir(folder)
    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    cli(arguments, prog_name="dbt")
