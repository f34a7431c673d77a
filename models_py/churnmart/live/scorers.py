"""The two ways to answer: run the model on a customer's row, or look up their latest score."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from churnmart.estimators.base import Floats
from churnmart.storage.recipe import Cells, Cleaner, Recipe
from churnmart.tasks import reasons
from churnmart.tasks.churn import CHURN
from churnmart.tasks.model import Model, feature_values, model_frame
from churnmart.words.phrases import Word

REASON = ("feature", "value", "contribution", "reason")
UNKNOWN = "unknown"


class Answers(NamedTuple):
    customer_id: Sequence[str | None]
    status: Sequence[str]
    churn_probability: Sequence[float | None]
    predicted_churn: Sequence[bool | None]
    reasons: NDArray[Any]
    """By customer, rank and part of REASON. A rank that a customer lacks has no feature."""

    def records(self) -> list[dict[str, Any]]:
        why: Any = [
            [dict(zip(REASON, one, strict=True)) for one in row if one[0] is not None]
            for row in self.reasons
        ]
        rows = zip(*self._replace(reasons=why), strict=True)
        return [dict(zip(self._fields, row, strict=True)) for row in rows]


class Rule(NamedTuple):
    """Who is predicted to churn. A model that is no better than chance has no threshold."""

    threshold: float | None
    min_value_at_risk: float | None
    typical_value: float | None

    def decide(self, chances: Floats, rows: pd.DataFrame) -> list[bool | None]:
        if self.threshold is None:
            return [None] * len(chances)
        is_called = chances >= self.threshold
        if self.min_value_at_risk is not None:
            values = rows["customer_value"].fillna(self.typical_value).to_numpy()
            # The last of the calls is on the limit itself, give or take a rounding.
            is_called &= chances * values >= self.min_value_at_risk * (1 - 1e-12)
        return list(is_called.tolist())


class ModelScorer:
    """Cleans rows with the study's SQL, and scores them with the refit on all labelled rows."""

    def __init__(
        self,
        recipe: Recipe,
        stored_model: bytes,
        rule: Rule,
        reason_count: int,
        churners: set[str],
        words: dict[str, Word],
    ) -> None:
        """`churners` are the ids that the study knows to have left."""
        self.required, self.numbers, self.label = (
            recipe.required,
            recipe.numbers,
            recipe.label_column,
        )
        self.cleaner, self.model = Cleaner(recipe), Model.load(CHURN, stored_model)
        self.words = words
        self.rule, self.reason_count, self.churners = rule, reason_count, churners

    def answer(
        self, ids: Sequence[str | None], cells: Cells, first_row: int, explain: bool
    ) -> Answers:
        cleaned = self.cleaner.clean(cells, len(ids), first_row)
        values = feature_values(cleaned, self.model.roles)
        frame = model_frame(values, self.model.roles)
        if explain:
            found = reasons.explain(self.model, values, frame, self.reason_count, self.words)
            chances = found.predictions
            why = np.dstack([found.features, found.values, found.contributions, found.texts])
        else:
            chances = self.model.predict(frame)
            why = np.empty((len(ids), 0, len(REASON)), dtype=object)
        # A row's own label is newer than what the study knew.
        has_left = np.array([key in self.churners for key in ids])
        if self.label in cells:
            labels = cleaned["churned"]
            has_left = np.where(labels.isna(), has_left, labels.to_numpy(bool, na_value=False))
        status = np.array(["active", "churned"], dtype=object)[has_left * 1].tolist()
        return Answers(ids, status, chances.tolist(), self.rule.decide(chances, cleaned), why)


class LookupScorer:
    """A log's features need the customer's whole history, so the build's score is the answer."""

    required: Sequence[str] = ()
    numbers: Sequence[str] = ()
    label = None

    def __init__(self, session: DuckDBPyConnection, study: str) -> None:
        self.session, self.lock = session, Lock()
        session.execute(
            """
            create table scores as
            select customer_id, status, churn_probability, predicted_churn, coalesce(reasons, []) as reasons
            from churn.customer_scores
            left join (
                select
                    customer_id,
                    list(row(feature, value, contribution, coalesce(reason, feature || ' is ' || value)) order by rank)
                        as reasons
                -- Format version 1 has no words.
                from (from churn.score_reasons union all by name select null as reason where false)
                where study = $study group by customer_id
            ) using (customer_id)
            where study = $study
            order by customer_id
            """,
            {"study": study},
        )

    def answer(
        self, ids: Sequence[str | None], cells: Cells, first_row: int, explain: bool
    ) -> Answers:
        keys = [key or "" for key in ids]
        # A study may have e-mail addresses in lower case.
        lowered = {key: key.lower() for key in keys if "@" in key}
        rows = {row[0]: row for row in self._find([*keys, *lowered.values()])}
        rows = {key: (key, *rows[low][1:]) for key, low in lowered.items() if low in rows} | rows
        # A log may name those who were never customers: they have only refunds, say, or a trial.
        answers = (rows.get(key, (key or None, UNKNOWN, None, None, [])) for key in keys)
        found, status, chances, decisions, listed = zip(*answers, strict=True)
        why = np.full((len(keys), max(map(len, listed)), len(REASON)), None)
        for place, own in enumerate(listed):
            if own:
                why[place, : len(own)] = own
        return Answers(found, status, chances, decisions, why)

    def _find(self, keys: list[str]) -> list[tuple[Any, ...]]:
        with self.lock:
            if len(keys) == 1:
                return self.session.execute("from scores where customer_id = ?", keys).fetchall()
            self.session.register("asked", pd.DataFrame({"customer_id": keys}))
            return self.session.execute(
                "from scores semi join asked using (customer_id)"
            ).fetchall()
