"""Work on batches, on several cores and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from joblib import cpu_count

# Much of the work holds Python's lock, so more would only take memory.
MAX_THREADS = 4


def in_order[Result](
    work: Callable[..., Result], batches: Iterable[tuple[object, ...]]
) -> Iterator[Result]:
    """Each batch's result. Unlike a pool's `map`, it takes a new batch only once an earlier result has been used."""
    threads = min(MAX_THREADS, cpu_count())
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            running.append(pool.submit(work, *batch))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
