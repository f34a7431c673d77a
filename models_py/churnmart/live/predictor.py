"""A study's published model, ready to answer for records."""

import base64
import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, overload

import duckdb
import pandas as pd

from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.live.scorers import UNKNOWN, Answers, LookupScorer, ModelScorer, Rule
from churnmart.sources.header import tidy
from churnmart.sources.records import flatten
from churnmart.storage.recipe import Cells, Recipe
from churnmart.storage.state import check_format
from churnmart.words.phrases import words_from

Record = Mapping[str, Any]
WHOLE_NUMBER = re.compile(r"^(-?\d+)[.,]0+$")


def no_customer(key: str | None) -> ChurnmartError:
    return ChurnmartError(
        f"The study has no customer with the id {key or ''!r}, or with any other given."
    )


class Predictor:
    def __init__(
        self, study: str, model_id: str, id_names: list[str], scorer: ModelScorer | LookupScorer
    ) -> None:
        self.study, self.model_id, self.scorer = study, model_id, scorer
        self.has_ids = bool(id_names)
        self._id_names = [*id_names, "customer_id"]

    @overload
    def predict(self, records: Record | str) -> dict[str, Any]: ...
    @overload
    def predict(self, records: Iterable[Record] | pd.DataFrame) -> list[dict[str, Any]]: ...

    def predict(self, records: Record | str | Iterable[Record] | pd.DataFrame) -> Any:
        """For each record: customer_id, status, churn_probability, predicted_churn and reasons.

        A record is a row as the source file spells it. For a log or subscriptions, its id is enough.
        """
        if isinstance(records, str):
            return self.predict({"customer_id": records})
        if isinstance(records, Mapping):
            return self.predict([records])[0]
        listed = records.to_dict("records") if isinstance(records, pd.DataFrame) else records
        rows = [self._cells(record, number) for number, record in enumerate(listed, 1)]
        if not rows:
            return []
        names = dict.fromkeys(name for row in rows for name in row if name)
        cells = {name: [row.get(name) for row in rows] for name in names}
        answers = self.answer([row[None] for row in rows], cells)
        if set(answers.status) == {UNKNOWN}:
            raise no_customer(rows[0][None])
        return answers.records()

    def answer(
        self,
        ids: Sequence[str | None],
        cells: Cells,
        first_row: int = 1,
        explain: bool = True,
    ) -> Answers:
        keys = [key and WHOLE_NUMBER.sub(r"\1", key.strip()) for key in ids]
        return self.scorer.answer(keys, cells, first_row, explain)

    def match(self, headers: Iterable[str], place: str) -> dict[str | None, str]:
        """Which of the headers is each required field and the label, whatever its case; under None, the id."""
        given = {tidy(header).lower(): header for header in headers}
        wanted = [*self.scorer.required, *filter(None, [self.scorer.label])]
        found: dict[str | None, str] = {
            name: given[name.lower()] for name in wanted if name.lower() in given
        }
        missing = [name for name in self.scorer.required if name not in found]
        if ids := [given[name.lower()] for name in self._id_names if name.lower() in given]:
            found[None] = ids[0]
        elif isinstance(self.scorer, LookupScorer):
            missing = self._id_names[:1]
        if missing:
            raise ChurnmartError(
                f"{place} lacks the field{'s' * (len(missing) > 1)} {', '.join(map(repr, missing))}."
            )
        return found

    def _cells(self, record: object, number: int) -> dict[str | None, str | None]:
        try:
            values = flatten(record)
        except ValueError as error:
            raise ChurnmartError(f"Row {number}: {error}.") from None
        matched = self.match(values, f"Row {number}")
        cells = {
            name: _text(values[key], name in self.scorer.numbers) for name, key in matched.items()
        }
        return {None: None} | cells


def _text(value: object, is_number: bool) -> str | None:
    """A value as a file would hold it."""
    if pd.isna(value):
        return None
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float | Decimal) and is_number and abs(value) != float("inf"):
        # Without a decimal mark, the number reads the same whichever mark the study's file uses.
        sign, digits, exponent = Decimal(str(value)).as_tuple()
        return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"
    return str(value).replace("\0", "")


@contextmanager
def _attached(database: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    if not database.is_file():
        raise ChurnmartError(f"There is no {database}. Run `dbt build` first, or pass --database.")
    session = duckdb.connect()
    try:
        # Attached afresh, so that a file published a moment ago is not served from a cache.
        session.execute(f"attach {literal(database)} as churn (read_only)")
        session.execute("set enable_external_access = false")
        yield session
        session.execute("detach churn")
    except duckdb.Error as error:
        raise ChurnmartError(f"{database} cannot be read as churnmart's results: {error}") from None


def studies_in(database: Path) -> list[str]:
    with _attached(database) as session:
        return [study for (study,) in session.sql("select study from churn.studies").fetchall()]


def load(database: Path, study: str | None) -> Predictor:
    with _attached(database) as session:
        study = _choose(session, study)
        query = "select * from churn.scoring_models where study = ?"
        stored = session.execute(query, [study]).df().iloc[0]
        check_format(stored["format_version"], database)
        if isinstance(stored["problem"], str):
            raise ChurnmartError(f"Study {study} cannot score new rows, since {stored['problem']}.")
        failed = "select message from churn.model_checks where study = ? and status = 'fail'"
        for (message,) in session.execute(failed, [study]).fetchall():
            logging.getLogger("churnmart").warning("Study %s failed a check: %s", study, message)
        scorer: ModelScorer | LookupScorer
        if isinstance(stored["recipe"], str):
            recipe, model = (
                Recipe(**json.loads(stored["recipe"])),
                base64.b64decode(stored["stored_model"]),
            )
            rule = Rule(
                *(None if pd.isna(stored.get(name)) else stored[name] for name in Rule._fields)
            )
            left = "select customer_id from churn.customer_scores where study = ? and churned and ?"
            found = session.execute(left, [study, recipe.id_column is not None]).fetchall()
            words = words_from(stored.get("words", "{}"))
            scorer = ModelScorer(
                recipe, model, rule, stored["reasons"], {key for (key,) in found}, words
            )
        else:
            scorer = LookupScorer(session, study)
    return Predictor(study, stored["model_id"], json.loads(stored["id_names"]), scorer)


def _choose(session: duckdb.DuckDBPyConnection, study: str | None) -> str:
    query = "select study, if(status = 'ok', null, message) from churn.model_checks where check_name = 'model_trained'"
    problems: dict[str, str | None] = dict(session.sql(query).fetchall())
    if study is None and len(problems) == 1:
        (study,) = problems
    if study not in problems or study is None:
        raise ChurnmartError(f"Name one of the studies {sorted(problems)} (--study).")
    if problems[study]:
        raise ChurnmartError(f"Study {study}: {problems[study]}")
    return study
