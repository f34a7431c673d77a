"""The `fits` table: one row per study, model and fold."""

import hashlib
import json
from dataclasses import replace
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from churnmart.common.progress import Report
from churnmart.common.source_code import source_code
from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.ml import reasons, storage
from churnmart.ml.coefficients import coefficients
from churnmart.ml.encoding import feature_values, model_frame
from churnmart.ml.folds import folds_of, obstacle
from churnmart.ml.model import typical_values
from churnmart.ml.training import Fit, Sample, train
from churnmart.storage.state import State
from churnmart.tasks.study import REFIT_FOLD, Study

IMPORTANCE_ROWS = 500

SCHEMA = """
    study varchar,
    model varchar,
    classifier varchar,
    fold integer,
    is_champion boolean,
    model_id varchar,
    is_stale boolean,
    fit_seconds double,
    problem varchar,
    duplicate_share double,
    metrics struct(split varchar, metric varchar, value double)[],
    coefficients struct(
        term varchar, feature varchar, category varchar,
        other_feature varchar, other_category varchar, coefficient double
    )[],
    importances struct(feature varchar, model_importance double)[],
    predictions struct(
        split varchar, customer_id varchar, as_of date, churned boolean,
        churn_probability double, customer_value double
    )[],
    profile struct(
        feature varchar, segment varchar, lowest double,
        labelled_rows bigint, last_rows bigint, earlier_rows bigint
    )[],
    roles varchar,
    stored_model blob
"""


def create(session: DuckDBPyConnection) -> None:
    session.execute(f"create or replace temp table new_fits ({SCHEMA})")


def add_study(
    session: DuckDBPyConnection,
    study: Study,
    splits_sql: str,
    state: State,
    report: Report,
) -> None:
    """Trains the study into `new_fits`. One that cannot be trained gets a row that says why."""
    own_splits = f"from ({splits_sql}) where study = {literal(study.name)}"
    rows = session.sql(study.beside(own_splits)).order("row_order").df()
    model_id, stored = _model_id(study, rows), state.fits(session, study.name)
    if stored is not None:
        is_stale = state.model_id(session, study.name) != model_id
        if not (is_stale and study.settings["retrain"]):
            cause = "retrain is false" if is_stale else "features and settings have not changed"
            report(f"{study.name}: using the stored model, since {cause}")
            session.execute(
                f"insert into new_fits by name select * replace ({is_stale} as is_stale) from ({stored.sql_query()})"
            )
            return

    churned, folds = rows["churned"].to_numpy(dtype=bool), folds_of(rows)
    if problem := obstacle(rows, folds, len(study.roles)):
        report(f"{study.name}: there is no model: {problem}")
        session.execute(
            "insert into new_fits (study, problem) values (?, ?)", [study.name, problem]
        )
        return

    if not study.settings["retrain"]:
        raise ChurnmartError(
            f"Study {study.name} has retrain: false, but {state.models / study.name}.parquet is missing. "
            "Restore it, set renamed_from if the study had another name, or build once with retrain: true."
        )
    report(f"{study.name}: training on {len(rows):,} rows and {len(study.roles)} features")
    frame = model_frame(feature_values(rows, study.roles), study.roles)
    customers = pd.factorize(rows["customer_id"])[0] if rows["as_of"].notna().any() else None
    fits, champion = train(study, Sample(frame, churned, customers), folds, report)

    summaries = [
        _summary(fit) | (_champion_summary(fit, frame) if fit.candidate is champion else {})
        for fit in fits
    ]
    session.register("fit_summaries", pd.DataFrame(summaries).reset_index(names="fit"))
    session.register("fit_rows", _judged_rows(fits))
    keys = rows[["customer_id", "as_of", "churned", "customer_value"]]
    session.register("row_keys", keys.reset_index(names="row"))
    session.execute(
        """
        insert into new_fits by name
        select
            $study as study,
            $model_id as model_id,
            false as is_stale,
            $duplicate_share as duplicate_share,
            if(stored_model is not null and fold = $refit, $profile::json, null) as profile,
            * exclude (fit) replace (
                is_champion is true as is_champion,
                metrics::json as metrics,
                coefficients::json as coefficients,
                importances::json as importances
            )
        from fit_summaries
        left join (
            select
                fit,
                list((split, customer_id, as_of, churned, churn_probability, customer_value))
                    as predictions
            from fit_rows inner join row_keys using (row)
            group by fit
        ) using (fit)
        """,
        {
            "study": study.name,
            "model_id": model_id,
            # Customers of a log often share their few counts without being duplicates.
            "duplicate_share": float(frame.duplicated().mean()) if customers is None else None,
            "refit": REFIT_FOLD,
            "profile": json.dumps(study.profile),
        },
    )


def _model_id(study: Study, rows: pd.DataFrame) -> str:
    """A digest of all that a fit depends on: rows, folds, features, settings and code."""
    settings = [study.roles, study.settings["candidates"], study.settings["seed"]]
    versions = [version(name) for name in ("scikit-learn", "lightgbm")]
    digest = hashlib.sha256(json.dumps([settings, versions]).encode())
    digest.update(source_code("ml"))
    digest.update(pd.util.hash_pandas_object(rows, index=False).to_numpy().tobytes())
    return digest.hexdigest()[:12]


def _summary(fit: Fit) -> dict[str, Any]:
    metrics = [
        {"split": judged.split, "metric": name, "value": value}
        for judged in fit.judged
        for name, value in judged.metrics.items()
    ]
    return {
        "model": fit.candidate.name,
        "classifier": fit.candidate.classifier,
        "fold": fit.fold.number,
        "is_champion": False,
        "fit_seconds": fit.seconds,
        "metrics": json.dumps(metrics),
        "coefficients": json.dumps(coefficients(fit.model.pipeline)),
        "importances": "[]",
        "roles": json.dumps(fit.model.roles),
        "stored_model": None,
    }


def _champion_summary(fit: Fit, frame: pd.DataFrame) -> dict[str, Any]:
    """Only the champion scores customers, so only its fits are stored."""
    model = replace(
        fit.model, typical=typical_values(frame[list(fit.model.roles)].iloc[fit.fold.train])
    )
    summary = {"is_champion": True, "stored_model": storage.dump(model)}
    if fit.fold.number == REFIT_FOLD:
        shares = dict.fromkeys(frame, 0.0) | reasons.importances(model, frame[:IMPORTANCE_ROWS])
        entries = [{"feature": name, "model_importance": share} for name, share in shares.items()]
        summary["importances"] = json.dumps(entries)
    return summary


def _judged_rows(fits: list[Fit]) -> pd.DataFrame:
    parts = [(number, judged) for number, fit in enumerate(fits) for judged in fit.judged]
    sizes = [len(judged.rows) for _, judged in parts]
    return pd.DataFrame(
        {
            "fit": np.repeat([number for number, _ in parts], sizes),
            "split": pd.Categorical([judged.split for _, judged in parts]).repeat(sizes),
            "row": np.concatenate([judged.rows for _, judged in parts]),
            "churn_probability": np.concatenate([judged.probabilities for _, judged in parts]),
        }
    )
