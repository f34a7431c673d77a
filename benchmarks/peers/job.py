"""How the speed benchmark talks to a peer: through files in the working directory."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

JOB = SimpleNamespace(**json.loads(Path("job.json").read_text()))


def timed(read: Callable[[], Any], work: Callable[[Any], Any]) -> Any:
    """What `work` makes of the rows. Leaves the seconds of both steps, imports aside."""
    started = time.perf_counter()
    rows = read()
    loaded = time.perf_counter()
    values = work(rows)
    seconds = {"reading": loaded - started, "working": time.perf_counter() - loaded}
    Path("seconds.json").write_text(json.dumps(seconds))
    return values
