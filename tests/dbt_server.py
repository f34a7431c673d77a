"""Runs dbt in a fork of a process that has run it once, which saves each command some seconds."""

import gc
import multiprocessing
import os

# Each worker has one core, on which more threads only wait for each other. The docs' commands use all.
# DuckDB takes its number of threads from Slurm's variable.
ONE_CORE = {"LOKY_MAX_CPU_COUNT": "1", "SLURM_CPUS_ON_NODE": "1"}
DEFAULTS = {"DBT_USE_COLORS": "false", "DBT_LOG_LEVEL_FILE": "none", **ONE_CORE}
CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["warm_dbt"])


def start(folder, arguments, output):
    process = CONTEXT.Process(
        target=_run, args=(folder, list(map(str, arguments)), output, dict(os.environ))
    )
    process.start()
    return process


def run(folder, arguments, output):
    """The exit code."""
    (process := start(folder, arguments, output)).join()
    return process.exitcode


def _run(folder, arguments, output, environment):
    from dbt.cli.main import cli

    os.environ.update(DEFAULTS | environment)
    if os.environ["DBT_LOG_LEVEL_FILE"] == "none":
        _skip_unread_records()
    gc.disable()
    os.chdir(folder)
    with output.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    cli(arguments, prog_name="dbt")


def _skip_unread_records():
    """Debug events that no log takes, and manifest.json, are a sixth of a small build."""
    from dbt.contracts.graph.manifest import Manifest
    from dbt_common.events.base_types import BaseEvent, DebugLevel
    from dbt_common.events.event_manager import EventManager

    fire = EventManager.fire_event

    def fire_above_debug(manager, event, level=None, *more, **options):
        if (level or event.level_tag()) != "debug":
            fire(manager, event, level, *more, **options)

    EventManager.fire_event = fire_above_debug
    DebugLevel.__init__ = lambda event, *_, **__: BaseEvent.__init__(event)
    Manifest.write = lambda manifest, path: None
