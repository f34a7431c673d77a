"""A study's rows of `fits` and its parts: from the stored model if that will do, or else trained."""

import hashlib
import json
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from churnmart.common.progress import Report
from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.storage import fit_tables
from churnmart.storage.state import State
from churnmart.tasks import reasons
from churnmart.tasks.coefficients import coefficients
from churnmart.tasks.folds import folds_of, obstacle
from churnmart.tasks.model import feature_values, model_frame
from churnmart.tasks.study import REFIT_FOLD, Study
from churnmart.tasks.task import Candidate, Task
from churnmart.tasks.training import Fit, Sample, train

# Raise it with any change that trains another model from the same rows and settings.
METHOD_VERSION = 3
IMPORTANCE_ROWS = 500


def add_study(
    session: DuckDBPyConnection,
    task: Task,
    study: Study,
    splits_sql: str,
    state: State,
    report: Report,
) -> None:
    """Adds to the new fit tables. A study that cannot be trained gets a row that says why."""
    own_splits = f"from ({splits_sql}) where study = {literal(study.name)}"
    rows = session.sql(study.beside(own_splits)).order("row_order").df()
    model_id, stored = (
        _model_id(task, study, rows),
        state.fit_tables(session, study.name, task.name),
    )
    if stored and (ids := stored["fits"].select("model_id").limit(1).fetchall()):
        is_stale = ids != [(model_id,)]
        if not (is_stale and study.settings["retrain"]):
            cause = "retrain is false" if is_stale else "features and settings have not changed"
            report(f"{study.name}: using the stored model, since {cause} ({task.name})")
            stored["fits"] = stored["fits"].select(f"* replace ({is_stale} as is_stale)")
            fit_tables.add(session, stored)
            return

    folds = folds_of(rows)
    own_problem = task.obstacle(rows, folds) if len(rows) else None
    key = f"{literal(task.name)} as task, {literal(study.name)} as study"
    if problem := own_problem or obstacle(rows, folds, len(study.roles)):
        report(f"{study.name}: there is no {task.name} model: {problem}")
        fit_tables.add(
            session, {"fits": session.sql(f"select {key}, {literal(problem)} as problem")}
        )
        return

    if not study.settings["retrain"]:
        raise ChurnmartError(
            f"Study {study.name} has retrain: false, but {state.models / study.name}.parquet is missing. "
            "Restore it, set renamed_from if the study had another name, or build once with retrain: true."
        )
    report(
        f"{study.name}: training on {len(rows):,} rows and {len(study.roles)} features, for {task.name}"
    )
    frame = model_frame(feature_values(rows, study.roles), study.roles)
    customers = pd.factorize(rows["customer_id"])[0] if rows["as_of"].notna().any() else None
    sample = Sample(frame, np.asarray(rows[task.target]), rows["weight"].to_numpy(), customers)
    fits, champion = train(task, study, sample, folds, report)
    found = {"predictions": _predictions(fits, rows, sample), "profiles": study.profile}
    for name, records in (found | _records(task, fits, champion, sample)).items():
        if len(table := pd.DataFrame(records)):
            session.register("trained", table)
            keyed = session.sql(f"select {key}, {literal(model_id)} as model_id, * from trained")
            fit_tables.add(session, {name: keyed})


def _model_id(task: Task, study: Study, rows: pd.DataFrame) -> str:
    """A digest of all that a fit depends on: rows, folds, features, settings and method."""
    settings = [task.name, study.roles, *(study.settings[name] for name in task.settings)]
    versions = [METHOD_VERSION, version("scikit-learn"), version("lightgbm")]
    digest = hashlib.sha256(json.dumps([settings, versions]).encode())
    digest.update(pd.util.hash_pandas_object(rows, index=False).to_numpy().tobytes())
    return digest.hexdigest()[:12]


def _records(task: Task, fits: list[Fit], champion: Candidate, sample: Sample) -> dict[str, Any]:
    frame = sample.frame
    # Customers of a log often share their few counts without being duplicates.
    duplicate_share = float(frame.duplicated().mean()) if sample.customers is None else None
    refit = next(fit.model for fit in fits if fit.fold.number == REFIT_FOLD)
    shares = dict.fromkeys(frame, 0.0)
    if task.explained_first:
        shares |= reasons.importances(refit, frame[:IMPORTANCE_ROWS])
    return {
        "fits": [
            {
                **fit.key,
                "classifier": fit.candidate.estimator,
                "is_champion": fit.candidate is champion,
                "is_stale": False,
                "fit_seconds": fit.seconds,
                "duplicate_share": duplicate_share,
                "roles": json.dumps(fit.model.roles),
                # Only the champion scores customers.
                "stored_model": fit.model.dump() if fit.candidate is champion else None,
            }
            for fit in fits
        ],
        "metrics": [
            {**fit.key, "split": judged.split, "metric": name, "value": value}
            for fit in fits
            for judged in fit.judged
            for name, value in judged.metrics.items()
        ],
        "coefficients": [
            fit.key | term for fit in fits for term in coefficients(fit.model.pipeline)
        ],
        "importances": [
            {"feature": name, "model_importance": share, "twin": refit.twins.get(name)}
            for name, share in shares.items()
        ],
    }


def _predictions(fits: list[Fit], rows: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    parts = [(fit, judged) for fit in fits for judged in fit.judged]
    sizes = [len(judged.rows) for _, judged in parts]
    places = np.concatenate([judged.rows for _, judged in parts])
    return (
        rows[["customer_id", "as_of"]]
        .iloc[places]
        .assign(
            model=pd.Categorical([fit.candidate.name for fit, _ in parts]).repeat(sizes),
            fold=np.repeat([fit.fold.number for fit, _ in parts], sizes),
            split=pd.Categorical([judged.split for _, judged in parts]).repeat(sizes),
            actual=sample.targets[places],
            prediction=np.concatenate([judged.predictions for _, judged in parts]),
        )
    )
