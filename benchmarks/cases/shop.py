"""A shop's log, of millions of customers with a few orders each, beside a hand-written script."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from cases import simulated
from cases.measuring import Comparison, Timing, fresh, nodes, peer, whole, without_sampling
from cases.small import over_http
from harness import BIN, Build, churnmart_init, dbt_build, run

ORDERS, HORIZON_DAYS = 10_000_000, 60


def _project(file: Path) -> Path:
    flags = ["--amount", "amount", "--horizon-days", str(HORIZON_DAYS)]
    churnmart_init(folder := fresh("shop"), "--events", file, *flags)
    return folder


def _build(file: Path) -> tuple[Path, Build]:
    build = dbt_build(folder := _project(file))
    nodes(file.name, build)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"It leaves {size / 1e9:.2f} GB, {size / file.stat().st_size:.1f} times the file.")
    return folder, build


def builds(scale: float) -> Iterator[Comparison]:
    file = simulated.sparse_log(int(ORDERS * scale))
    script = peer("shop", "polars", file=file, horizon_days=HORIZON_DAYS)
    folder, build = _build(file)
    yield (ours := whole("the shop's log", build)), script.from_file()
    for command in (["report"], ["export"], ["campaign", "spring", "--contacts", "10000"]):
        used = run([BIN / "churnmart", *command], cwd=folder)
        yield Timing(f"`{command[0]}`", used.seconds, used.peak_mib), ours
    yield over_http(folder, [json.dumps({"customer_id": str(key)}) for key in range(300)])

    features = Timing("the script's", script.reading)
    build = dbt_build(_project(file), "--select", "+shop_features")
    yield whole("file to features, sampled", build), features
    yield _unsampled(file), features


def _unsampled(file: Path) -> Timing:
    """Its 16 million rows need the default memory, and not the 2 GB that DuckDB gets elsewhere."""
    without_sampling(folder := _project(file))
    with patch.dict(os.environ, CHURNMART_MEMORY_LIMIT="50%"):
        return whole("file to features, unsampled", dbt_build(folder, "--select", "+shop_features"))


def tenfold(scale: float) -> Iterator[Comparison]:
    small, large = (_build(simulated.sparse_log(int(n * scale)))[1] for n in (ORDERS, 10 * ORDERS))
    yield whole("ten times the shop's log", large), whole("the shop's log", small)
