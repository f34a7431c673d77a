"""Word from a long step, every few seconds."""

import time
from collections.abc import Callable

Report = Callable[[str], None]
SECONDS = 10


class Progress:
    def __init__(self, report: Report, what: str, total: int) -> None:
        self.report, self.what, self.total = report, what, total
        self.done, self.reported_at = 0, time.monotonic()

    def add(self, count: int) -> None:
        self.done += count
        if time.monotonic() - self.reported_at >= SECONDS:
            self.report(f"{self.done:,} of {self.total:,} {self.what}")
            self.reported_at = time.monotonic()
