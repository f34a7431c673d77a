"""A study as the SQL layer describes it. Every default has been filled in there."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from duckdb import DuckDBPyRelation

from churnmart.common.sql import identifier
from churnmart.words.phrases import Word, words_from

TEST_FOLD = 0
REFIT_FOLD = -1


@dataclass(frozen=True)
class Study:
    name: str
    settings: dict[str, Any]
    features_sql: str
    roles: dict[str, str]
    """`numeric` or `categorical`, for each feature that models may use."""
    profile: list[dict[str, Any]]
    """How the labelled rows are spread over each feature's segments."""
    words: dict[str, Word] = field(default_factory=dict)

    @classmethod
    def all_in(cls, study_list: DuckDBPyRelation) -> list[Self]:
        rows = study_list.select("study, settings, features_sql, features, profile, words").order(
            "study"
        )
        return [
            cls(
                name,
                json.loads(settings),
                sql,
                {f["feature"]: f["role"] for f in features},
                profile,
                words_from(words),
            )
            for name, settings, sql, features, profile, words in rows.fetchall()
        ]

    def beside(self, rows_sql: str) -> str:
        """SQL for `rows_sql`, which is keyed by customer and cutoff, with the features added.

        They come as `feature_0`, `feature_1`, ..., so no name of the user's can hide one of ours.
        """
        return f"""
            select keys.*, {feature_columns(self.roles)}
            from ({rows_sql}) as keys
            inner join ({self.features_sql}) as features
                on keys.customer_id = features.customer_id
                and keys.as_of is not distinct from features.as_of
        """


def feature_columns(roles: dict[str, str]) -> str:
    """A select list of the features in `features`, numbered, with categories as text."""
    casts = {"numeric": "", "categorical": "::varchar"}
    return "".join(
        f"features.{identifier(name)}{casts[role]} as feature_{position}, "
        for position, (name, role) in enumerate(roles.items())
    )
