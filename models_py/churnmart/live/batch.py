"""Scores a file of any length in batches."""

import csv
import io
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

import duckdb

from churnmart.common.spreadsheet import harmless
from churnmart.common.sql import identifier
from churnmart.live.predictor import Predictor, no_customer
from churnmart.live.scorers import UNKNOWN, Answers
from churnmart.sources import Source, load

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
                why = [harmless(text) for _, _, size, text in reasons if size > 0]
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
        rows = session.sql(load(session, source, Path(spill), has_ids=predictor.has_ids).sql)
        matched = predictor.match(rows.columns, str(source.path))
        key = (
            f"{identifier(matched[None])}::varchar"
            if None in matched
            else "(row_number() over ())::varchar"
        )
        names = [name for name in matched if name]
        required = [f"{identifier(matched[name])}::varchar" for name in names]
        session.execute(rows.select(", ".join([key, *required])).sql_query())
        first_row, knows_any = 1, False
        while batch := session.fetchmany(max(1, BATCH_CELLS // max(20, len(required)))):
            ids, *columns = zip(*batch, strict=True)
            cells = dict(zip(names, columns, strict=True))
            yield (answers := predictor.answer(ids, cells, first_row, explain))
            first_row += len(batch)
            knows_any = knows_any or set(answers.status) != {UNKNOWN}
        if not knows_any:
            raise no_customer(rows.select(key).limit(1).fetchall()[0][0])
