"""The uplift task: how much the offer lowers the chance that a customer leaves. SQL judges whether that is real."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from churnmart.common.sql import literal
from churnmart.estimators.base import Floats, Ints
from churnmart.estimators.uplift import Uplift
from churnmart.tasks.folds import Fold
from churnmart.tasks.study import Study
from churnmart.tasks.task import Candidate, Task

# Of churners and of stayers, in each arm.
MIN_PER_OUTCOME = 25


def _obstacle(splits: pd.DataFrame, folds: list[Fold]) -> str | None:
    if np.bincount(splits["outcome"], minlength=4).min() < MIN_PER_OUTCOME:
        return f"each arm needs {MIN_PER_OUTCOME} churners and as many stayers."
    return None


def _metrics(outcomes: Ints, uplift: Floats) -> dict[str, float]:
    """Nobody's own effect is seen, but their outcome, centred and signed by their arm, has it for its mean."""
    treated, churned = np.divmod(outcomes, 2)
    effects = (churned.mean() - churned) * (treated - treated.mean()) / (treated.var() or 1)
    return {"squared_error": float(np.square(effects - uplift).mean())}


UPLIFT = Task(
    name="uplift",
    target="outcome",
    prediction="uplift",
    settings=(),
    candidates=lambda study: [
        Candidate("uplift", "uplift", Pipeline([("estimate", Uplift())]), list(study.roles))
    ],
    obstacle=_obstacle,
    predict=lambda pipeline, frame: np.asarray(pipeline.predict(frame)),
    metrics=_metrics,
    loss="squared_error",
    link=np.asarray,
    reason_range=(-1, 1),
    explained_first=None,
)


def before_the_offer(study: Study, splits_sql: str, drawn_sql: str) -> Study:
    """The study as uplift learns from it. `drawn_sql` gives each campaign's customers as they were at its draw."""
    learned = f"({splits_sql}) where study = {literal(study.name)}"
    rows = f"""
        select * from ({drawn_sql})
        semi join (select campaign as churnmart_campaign, customer_id from {learned})
            using (churnmart_campaign, customer_id)
        union all by name
        select * exclude (as_of) from ({study.features_sql})
        semi join (from {learned} and not is_drawn) using (customer_id)
    """
    settings = study.settings | {"retrain": True}
    return replace(
        study,
        settings=settings,
        features_sql=f"select *, null::date as as_of from ({rows})",
        profile=[],
    )
