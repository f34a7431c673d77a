"""The two ways to answer: run the model on a customer's row, or look up their latest score."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection

from churnmart.estimators.base import Floats
from churnmart.storage.recipe import Cleaner, Recipe
from churnmart.tasks import reasons
from churnmart.tasks.churn import CHURN
from churnmart.tasks.model import Model, feature_values, model_frame
from churnmart.words.phrases import Word

Reason = tuple[str, str, float, str]
UNKNOWN = "unknown"


class Answers(NamedTuple):
    customer_id: Sequence[str | None]
    status: Sequence[str]
    churn_probability: Sequence[float | None]
    predicted_churn: Sequence[bool | None]
    reasons: Sequence[Sequence[Reason]]

    def records(self) -> list[dict[str, Any]]:
        names = ("feature", "value", "contribution", "reason")
        why: Any = [[dict(zip(names, one, strict=True)) for one in row] for row in self.reasons]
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
        self, ids: Sequence[str | None], cells: dict[str, Any], first_row: int, explain: bool
    ) -> Answers:
        cleaned = self.cleaner.clean(cells, len(ids), first_row)
        values = feature_values(cleaned, self.model.roles)
        frame = model_frame(values, self.model.roles)
        chances = self.model.predict(frame)
        why: list[list[Reason]] = [[]] * len(ids)
        if explain:
            found = reasons.explain(
                self.model, values, frame, chances, self.reason_count, self.words
            )
            rows = zip(
                found.features.tolist(),
                found.values.tolist(),
                found.contributions.tolist(),
                found.texts.tolist(),
                strict=True,
            )
            why = [list(zip(*row, strict=True)) for row in rows]
        # A row's own label is newer than what the study knew.
        labels = cleaned["churned"].tolist() if self.label in cells else [None] * len(ids)
        status = [
            "churned" if (key in self.churners if pd.isna(label) else label) else "active"
            for key, label in zip(ids, labels, strict=True)
        ]
        return Answers(ids, status, chances.tolist(), self.rule.decide(chances, cleaned), why)


class LookupScorer:
    """A log's features need the customer's whole history, so the build's score is the answer."""

    required: Sequence[str] = ()
    numbers: Sequence[str] = ()
    label = None

    def __init__(self, session: DuckDBPyConnection, study: str) -> None:
        self.session = session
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
        self, ids: Sequence[str | None], cells: dict[str, Any], first_row: int, explain: bool
    ) -> Answers:
        keys = [key or "" for key in ids]
        # A study may have e-mail addresses in lower case.
        lowered = {key: key.lower() for key in keys if "@" in key}
        if len(keys) == 1 and not lowered:
            found = self.session.execute("from scores where customer_id = ?", keys)
        else:
            self.session.register(
                "asked", pd.DataFrame({"customer_id": [*keys, *lowered.values()]})
            )
            found = self.session.execute("from scores semi join asked using (customer_id)")
        rows = {row[0]: row for row in found.fetchall()}
        rows = {key: (key, *rows[low][1:]) for key, low in lowered.items() if low in rows} | rows
        # A log may name those who were never customers: they have only refunds, say, or a trial.
        answers = (rows.get(key, (key or None, UNKNOWN, None, None, [])) for key in keys)
        return Answers(*zip(*answers, strict=True))
