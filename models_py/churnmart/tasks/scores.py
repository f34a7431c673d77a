"""The `scores` table: one row per scored customer, from the champion's stored fits."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from threadpoolctl import threadpool_limits

from churnmart.common import parallel
from churnmart.common.progress import Progress, Report
from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.tasks import reasons
from churnmart.tasks.model import Model, feature_values, model_frame
from churnmart.tasks.study import Study
from churnmart.tasks.task import Task

# DuckDB hands over rows in vectors of 2,048.
BATCH_CELLS = 1_000_000
VECTOR_ROWS, MIN_VECTORS = 2048, 4


def create(session: DuckDBPyConnection, task: Task, rows_sql: str) -> None:
    """`rows_sql` gives each row's study, customer_id, as_of and target, the fold that scores it, and
    the lowest and highest prediction that it can have."""
    session.execute(f"""
        create or replace temp table new_scores as
        select * exclude (lowest, highest), null::double as {task.prediction} from ({rows_sql}) limit 0;
        create or replace temp table new_reasons (
            study varchar, customer_id varchar, baseline double, remainder double,
            rank integer, feature varchar, value varchar, contribution double, reason varchar
        )
    """)


def collect(session: DuckDBPyConnection) -> DuckDBPyRelation:
    return session.sql("""
        from new_scores
        left join (
            select
                study, customer_id, baseline, remainder,
                list(struct_pack(rank, feature, value, contribution, reason)) as reasons
            from new_reasons
            group by all
        ) using (study, customer_id)
    """)


def add_study(
    session: DuckDBPyConnection,
    task: Task,
    study: Study,
    fits_sql: str,
    rows_sql: str,
    report: Report,
) -> None:
    """Scores the study's customers in batches, then explains those that the task puts first."""
    own = f"where study = {literal(study.name)}"
    champions = f"from ({fits_sql}) {own} and task = {literal(task.name)} and is_champion"
    stored_by_fold = dict(session.sql(f"select fold, stored_model {champions}").fetchall())
    if not stored_by_fold:
        return
    needed = session.sql(f"select fold, count(*) from ({rows_sql}) {own} group by fold").fetchall()
    if not needed:
        return
    total = sum(count for _, count in needed)
    report(f"{study.name}: scoring {total:,} customers")
    progress = Progress(report, f"customers of {study.name} scored", total)
    models = {fold: Model.load(task, stored_by_fold[fold]) for fold, _ in needed}
    # In a wide table, each fold has features of its own.
    roles = {name: role for model in models.values() for name, role in model.roles.items()}
    study = replace(study, roles=roles)
    if gone := sorted(study.roles.keys() - set(session.sql(study.features_sql).columns)):
        raise ChurnmartError(
            f"Study {study.name}: the stored model needs the features {gone}. Set retrain: true."
        )

    with session.cursor() as reader, threadpool_limits(1):
        # The last bit of a matrix product depends on a row's place in its batch.
        in_order = " order by keys.customer_id"
        reader.execute(study.beside(f"from ({rows_sql}) {own}") + in_order)
        for scored in parallel.in_order(_scores, _batches(reader, models, roles)):
            session.append("new_scores", scored, by_name=True)
            progress.add(len(scored))

        if not task.explained_first:
            return
        explained = session.sql(f"""
            from new_scores {own}
            order by {task.explained_first}, customer_id
            limit {study.settings["max_explained_customers"]}
        """)
        reader.register("explained", explained.df())
        reader.execute(
            study.beside("select * replace (as_of::date as as_of) from explained") + in_order
        )
        for batch in _batches(reader, models, roles):
            session.append("new_reasons", _reasons(study, *batch))


def _batches(
    reader: DuckDBPyConnection, models: dict[int, Model], roles: dict[str, str]
) -> Iterator[tuple[Model, pd.DataFrame, pd.DataFrame]]:
    """Each with its model, and its values of that one's features."""
    vectors = max(MIN_VECTORS, BATCH_CELLS // VECTOR_ROWS // len(reader.description))
    while len(batch := reader.fetch_df_chunk(vectors)):
        for fold, model in models.items():
            if len(rows := batch[batch["fold"] == fold]):
                yield model, rows, feature_values(rows, roles)[list(model.roles)]


def _scores(model: Model, rows: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    frame = model_frame(values, model.roles)
    keys = rows[["study", "customer_id", "as_of", model.task.target, "fold"]]
    predictions = np.clip(model.predict(frame), rows["lowest"], rows["highest"])
    return keys.assign(**{model.task.prediction: predictions})


def _reasons(study: Study, model: Model, rows: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    predictions = rows[model.task.prediction].to_numpy()
    frame = model_frame(values, model.roles)
    found = reasons.explain(
        model, values, frame, study.settings["reasons"], study.words, predictions
    )
    count = found.features.shape[1]
    return pd.DataFrame(
        {
            "study": study.name,
            "customer_id": rows["customer_id"].to_numpy().repeat(count),
            "baseline": found.baseline.repeat(count),
            "remainder": found.remainder.repeat(count),
            "rank": np.tile(np.arange(1, count + 1), len(rows)),
            "feature": found.features.ravel(),
            "value": found.values.ravel(),
            "contribution": found.contributions.ravel(),
            "reason": found.texts.ravel(),
        }
    )
