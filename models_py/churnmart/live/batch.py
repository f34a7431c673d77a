"""Scores a file of any length in batches, on every core."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, BinaryIO

import duckdb
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from churnmart.common import parallel
from churnmart.common.spreadsheet import harmless
from churnmart.common.sql import identifier, read_parquet
from churnmart.live.predictor import Predictor, no_customer
from churnmart.live.scorers import UNKNOWN, Answers
from churnmart.sources import Source, load
from churnmart.storage.recipe import Slice

# Past this, DuckDB keeps the file's rows on disk.
MEMORY_LIMIT = "300MB"
BATCH_CELLS = 1_000_000
REASONS = 3
# The csv module would look at every character of every reason, which takes a quarter of the time.
NEEDS_QUOTES = re.compile(r'[",\r\n]')


def score_file(predictor: Predictor, source: Source, output: BinaryIO, explain: bool) -> None:
    """Writes CSV only once every row has been scored, so a bad row leaves no partial answer."""
    header = ["customer_id", "churn_probability", "predicted_churn", "status"]
    header += [f"reason_{rank}" for rank in range(1, REASONS + 1) if explain]
    with (
        TemporaryDirectory() as spill,
        TemporaryFile() as spool,
        duckdb.connect(
            config={"temp_directory": spill, "memory_limit": MEMORY_LIMIT, "threads": 2}
        ) as session,
        threadpool_limits(1),
    ):
        session.execute("set enable_progress_bar = false")
        loaded = load(session, source, Path(spill), has_ids=predictor.has_ids)
        matched = predictor.match(loaded.columns, str(source.path))

        def score(rows: Slice, first_row: int) -> tuple[bytes, set[str], str | None]:
            key = (
                identifier(matched[None])
                if None in matched
                else f"file_row_number + {first_row - rows.first}"
            )
            with session.cursor() as own:
                (ids,) = own.sql(rows.select(f"({key})::varchar")).fetchnumpy().values()
            answers = predictor.answer(ids.tolist(), rows, first_row, explain)
            return _lines(answers, explain), set(answers.status), answers.customer_id[0]

        slices = _slices(
            session, loaded.parts, {name: own for name, own in matched.items() if name}
        )
        spool.write(f"{','.join(header)}\n".encode())
        found = []
        for lines, statuses, first_id in parallel.in_order(score, slices):
            spool.write(lines)
            found.append((statuses, first_id))
        if all(statuses == {UNKNOWN} for statuses, _ in found):
            raise no_customer(found[0][1])
        spool.seek(0)
        shutil.copyfileobj(spool, output)


def _slices(
    session: duckdb.DuckDBPyConnection, parts: list[Path], headers: dict[str, str]
) -> Iterator[tuple[Slice, int]]:
    """Each with the number of its first row among all."""
    size, before = max(1, BATCH_CELLS // max(20, len(headers))), 0
    for part in parts:
        ((count,),) = session.sql(f"select count(*) from {read_parquet([part])}").fetchall()
        for first in range(0, count, size):
            yield Slice(part, first, min(size, count - first), headers), before + first + 1
        before += count


def _lines(answers: Answers, explain: bool) -> bytes:
    words = {None: "", True: "true", False: "false"}
    columns = [
        map(_cell, answers.customer_id),
        ("" if chance is None else repr(chance) for chance in answers.churn_probability),
        map(words.__getitem__, answers.predicted_churn),
        answers.status,
        *(_raising(answers.reasons).T.tolist() if explain else []),
    ]
    return "\n".join([*map(",".join, zip(*columns, strict=True)), ""]).encode()


def _raising(reasons: NDArray[Any]) -> NDArray[Any]:
    """Each customer's first reasons that raise the risk, as cells. Each different one is written once."""
    raises = reasons[:, :, 2].astype(float) > 0
    codes, texts = pd.factorize(reasons[:, :, 3][raises])
    cells = np.full((len(reasons), max(REASONS, reasons.shape[1])), "", dtype=object)
    places = np.nonzero(raises)[0], raises.cumsum(axis=1)[raises] - 1
    cells[places] = np.array([_cell(text) for text in texts], dtype=object)[codes]
    return cells[:, :REASONS]


def _cell(text: str | None) -> str:
    cell = str(harmless(text or ""))
    return '"{}"'.format(cell.replace('"', '""')) if NEEDS_QUOTES.search(cell) else cell
