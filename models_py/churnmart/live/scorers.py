"""The two ways to answer: run the model on a customer's row, or look up their latest score."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection

from churnmart.errors import ChurnmartError
from churnmart.ml import reasons, storage
from churnmart.ml.encoding import feature_values, model_frame
from churnmart.replay import Cleaner, Recipe

Reason = tuple[str, str, float]


class Answers(NamedTuple):
    customer_id: Sequence[str | None]
    status: Sequence[str]
    churn_probability: Sequence[float | None]
    predicted_churn: Sequence[bool | None]
    reasons: Sequence[Sequence[Reason]]

    def records(self) -> list[dict[str, Any]]:
        names = ("feature", "value", "contribution")
        why: Any = [[dict(zip(names, one, strict=True)) for one in row] for row in self.reasons]
        rows = zip(*self._replace(reasons=why), strict=True)
        return [dict(zip(self._fields, row, strict=True)) for row in rows]


class ModelScorer:
    """Cleans rows with the study's SQL, and scores them with the refit on all labelled rows."""

    def __init__(
        self, recipe: Recipe, stored_model: bytes, threshold: float, reason_count: int
    ) -> None:
        self.required, self.numbers = recipe.required, recipe.numbers
        self.cleaner, self.model = Cleaner(recipe), storage.load(stored_model)
        self.threshold, self.reason_count = threshold, reason_count

    def answer(
        self, ids: Sequence[str | None], cells: dict[str, Any], first_row: int, explain: bool
    ) -> Answers:
        values = feature_values(self.cleaner.clean(cells, len(ids), first_row), self.model.roles)
        frame = model_frame(values, self.model.roles)
        chances = self.model.probabilities(frame)
        why: list[list[Reason]] = [[]] * len(ids)
        if explain:
            found = reasons.explain(self.model, values, frame, chances, self.reason_count)
            rows = zip(
                found.features.tolist(),
                found.values.tolist(),
                found.contributions.tolist(),
                strict=True,
            )
            why = [list(zip(*row, strict=True)) for row in rows]
        return Answers(
            ids, ["active"] * len(ids), chances.tolist(), (chances >= self.threshold).tolist(), why
        )


class LookupScorer:
    """A log's features need the customer's whole history, so the build's score is the answer."""

    required: Sequence[str] = ()
    numbers: Sequence[str] = ()

    def __init__(self, session: DuckDBPyConnection, study: str) -> None:
        self.session = session
        session.execute(
            """
            create table scores as
            select customer_id, status, churn_probability, predicted_churn, coalesce(reasons, []) as reasons
            from churn.customer_scores
            left join (
                select customer_id, list(row(feature, value, contribution) order by rank) as reasons
                from churn.score_reasons where study = $study group by customer_id
            ) using (customer_id)
            where study = $study
            order by customer_id
            """,
            {"study": study},
        )

    def answer(
        self, ids: Sequence[str | None], cells: dict[str, Any], first_row: int, explain: bool
    ) -> Answers:
        keys = [(key or "").strip() for key in ids]
        if len(keys) == 1:
            found = self.session.execute("from scores where customer_id = ?", keys)
        else:
            self.session.register("asked", pd.DataFrame({"customer_id": keys}))
            found = self.session.execute("from scores semi join asked using (customer_id)")
        rows = {row[0]: row for row in found.fetchall()}
        for number, key in enumerate(keys, first_row):
            if key not in rows:
                raise ChurnmartError(
                    f"Row {number}: the study has no customer with the id {key!r}."
                )
        return Answers(*zip(*(rows[key] for key in keys), strict=True))
