"""What the benchmarks share: measured commands, the peers' environments, dbt builds and tables."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
PEERS = HERE / "peers"
WORK = HERE / ".work"
# Not resolved: a virtual environment's interpreter is a link that leads out of it.
BIN = Path(sys.executable).parent
# These peers, or the libraries that they pin, have no build for churnmart's Python.
OLDER_PYTHON = dict.fromkeys(["featuretools", "first_release", "pycaret", "uplift"], "3.11")


class CommandFailed(Exception):
    pass


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mib: float  # Of the largest single process, where a command starts several.
    cpu_seconds: float


@dataclass(frozen=True)
class Build(Usage):
    node_seconds: dict[str, float]
    tagged_ml: set[str]


def run(command: Sequence[str | Path], cwd: Path | None = None) -> Usage:
    """Wall seconds and peak memory of a command, whose output is shown only if it fails."""
    words = [str(word) for word in command]
    with TemporaryDirectory() as scratch:
        usage, log = Path(scratch, "usage"), Path(scratch, "log")
        # Linux starts a child's peak memory at its parent's, so a small process launches it.
        launcher = [sys.executable, "-S", str(HERE / "harness.py"), str(usage)]
        with log.open("wb") as output:
            status = subprocess.call([*launcher, *words], cwd=cwd, stdout=output, stderr=output)
        if status:
            ending = "\n".join(log.read_text(errors="replace").splitlines()[-30:])
            raise CommandFailed(f"{shlex.join(words)} failed:\n{ending}")
        return Usage(*json.loads(usage.read_text()))


def peer_python(name: str) -> Path:
    """The interpreter of an environment that holds peers/NAME.txt, remade if those pins change."""
    pins = PEERS / f"{name}.txt"
    environment = WORK / "envs" / name
    python, installed = environment / "bin" / "python", environment / "pins.txt"
    if not (python.exists() and installed.exists() and installed.read_text() == pins.read_text()):
        print(f"Installing {name} in {environment}", file=sys.stderr)
        os.environ["REPOSITORY"] = HERE.parent.as_uri()
        uv, version = [BIN / "uv", "--no-config"], OLDER_PYTHON.get(name, sys.executable)
        run([*uv, "venv", "--clear", "--python", version, environment])
        run([*uv, "pip", "install", "--compile-bytecode", "--python", python, "-r", pins])
        # Last, so that an interrupted install is not taken for a finished one.
        shutil.copyfile(pins, installed)
    return python


def churnmart_init(project: Path, *options: str | Path) -> Usage:
    return run([BIN / "churnmart", "init", project, *options])


def dbt_build(project: Path, *options: str) -> Build:
    """Builds a project, and gives each node's seconds by its name, as dbt timed it."""
    usage = run([BIN / "dbt", "build", *options], cwd=project)
    nodes = json.loads((project / "target" / "manifest.json").read_bytes())["nodes"]
    results = json.loads((project / "target" / "run_results.json").read_bytes())["results"]
    seconds: dict[str, float] = {}
    for result in results:
        # Unit tests are run, but are not among the manifest's nodes.
        name = nodes.get(result["unique_id"], {}).get("name", result["unique_id"])
        seconds[name] = seconds.get(name, 0) + result["execution_time"]
    tagged_ml = {node["name"] for node in nodes.values() if "ml" in node["tags"]}
    return Build(usage.seconds, usage.peak_mib, usage.cpu_seconds, seconds, tagged_ml)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, row))} |")
    print()


def _launch(usage_file: str, *command: str) -> int:
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - started
    units_per_mib = 2**20 if sys.platform == "darwin" else 2**10
    used = [seconds, usage.ru_maxrss / units_per_mib, usage.ru_utime + usage.ru_stime]
    Path(usage_file).write_text(json.dumps(used))
    return os.waitstatus_to_exitcode(status)


if __name__ == "__main__":
    sys.exit(_launch(*sys.argv[1:]))
