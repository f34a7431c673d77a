"""Small projects, where start-up is most of the time, and one customer over HTTP."""

import http.client
import json
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

from cases import simulated
from cases.measuring import REPEATS, Comparison, Timing, examples, fresh, nodes, whole
from churnmart.simulate import telco
from harness import BIN, HERE, churnmart_init, dbt_build

CUSTOMERS = 7000
REQUESTS = 300


def _first_build(name: str, make: Callable[[], Path]) -> Timing:
    """The median `dbt build` of a project that has never been built."""
    builds = sorted((dbt_build(make()) for _ in range(REPEATS)), key=lambda build: build.seconds)
    nodes(name, builds[REPEATS // 2])
    return whole(name, builds[REPEATS // 2])


def _one_model() -> Path:
    folder = fresh("one_model")
    shutil.copy(HERE.parent / "profiles.yml", folder)
    project = "name: one\nprofile: churnmart_examples\nflags: {send_anonymous_usage_stats: false}\n"
    (folder / "dbt_project.yml").write_text(project)
    (folder / "models").mkdir()
    (folder / "models/one.sql").write_text("select 1 as one")
    return folder


def _studies(*files: Path) -> Path:
    folder = fresh("studies")
    for number, file in enumerate(files):
        churnmart_init(folder, "--study", f"study_{number}", "--customers", file)
    return folder


def builds(_: float) -> Iterator[Comparison]:
    floor, file = _first_build("a one-model project", _one_model), simulated.customers(CUSTOMERS)
    one = _first_build(f"{CUSTOMERS:,} customers", lambda: _studies(file))
    yield one, floor
    yield _first_build("the four examples", examples), floor
    for name, files in [
        ("ten studies", [file] * 10),
        ("1,000 columns", [simulated.wide_table(CUSTOMERS, 1000)]),
    ]:
        build = dbt_build(_studies(*files))
        nodes(name, build)
        yield whole(name, build), one


def http_scoring(_: float) -> Iterator[Comparison]:
    dbt_build(folder := _studies(simulated.customers(CUSTOMERS)))
    rows = telco.table(REQUESTS, seed=2).to_dict("records")
    yield over_http(folder, [json.dumps(row) for row in rows])


def over_http(folder: Path, records: list[str]) -> Comparison:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [BIN / "churnmart", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            connection = http.client.HTTPConnection("127.0.0.1", port)
            for _ in range(100):
                with suppress(ConnectionError):
                    connection.connect()
                    break
                time.sleep(0.2)

            def seconds(method: str, path: str, body: bytes | None = None) -> float:
                started = time.perf_counter()
                connection.request(method, path, body)
                response = connection.getresponse()
                if response.read() and response.status != 200:
                    raise RuntimeError(f"{path} answered {response.status}")
                return time.perf_counter() - started

            health = median(seconds("GET", "/health") for _ in records)
            predict = median(seconds("POST", "/predict", record.encode()) for record in records)
        finally:
            server.terminate()
    return Timing("one customer over HTTP", predict), Timing("the health route", health)
