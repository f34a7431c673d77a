"""Scores a file of any length in batches."""

import csv
import io
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

import duckdb

from churnmart.files import Source, load
from churnmart.live.predictor import Predictor
from churnmart.live.scorers import Answers
from churnmart.spreadsheet import harmless
from churnmart.sql import identifier

# Past this, DuckDB keeps the file's rows on disk.
MEMORY_LIMIT = "300MB"
BATCH_CELLS = 500_000
REASONS = 3


def score_file(predictor: Predictor, source: Source, output: BinaryIO, explain: bool) -> None:
    """Writes CSV only once every row has been scored, so a bad row leaves no partial answer."""
    with TemporaryFile() as spool:
        text = io.TextIOWrapper(spool, encoding="utf-8", newline="")
        writer = csv.writer(text, lineterminator="\n")
        header = ["customer_id", "churn_probability", "predicted_churn", "status"]
        writer.writerow(header + [f"reason_{rank}" for rank in range(1, REASONS + 1) if explain])
        for answers in _batches(predictor, source, explain):
            for key, status, chance, decision, reasons in zip(*answers, strict=True):
                why = [f"{feature} = {value}" for feature, value, size in reasons if size > 0]
                decided = "" if decision is None else str(decision).lower()
                writer.writerow(
                    [
                        harmless(key),
                        chance,
                        decided,
                        status,
                        *(why + [""] * REASONS)[: REASONS * explain],
                    ]
                )
        text.seek(0)
        shutil.copyfileobj(spool, output)


def _batches(predictor: Predictor, source: Source, explain: bool) -> Iterator[Answers]:
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill}) as session:
        session.execute(
            f"set memory_limit = '{MEMORY_LIMIT}'; set threads = 2; set enable_progress_bar = false"
        )
        rows = session.sql(load(session, source, Path(spill)).sql)
        matched = predictor.match(rows.columns, str(source.path))
        key = (
            f"trim({identifier(matched[None])})"
            if None in matched
            else "(row_number() over ())::varchar"
        )
        required = [identifier(matched[name]) for name in predictor.scorer.required]
        session.execute(rows.select(", ".join([key, *required])).sql_query())
        first_row = 1
        while batch := session.fetchmany(max(1, BATCH_CELLS // max(20, len(required)))):
            ids, *columns = zip(*batch, strict=True)
            cells = dict(zip(predictor.scorer.required, columns, strict=True))
            yield predictor.answer(ids, cells, first_row, explain)
            first_row += len(batch)
