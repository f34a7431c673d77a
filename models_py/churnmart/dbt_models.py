"""What the dbt Python models call. Only this module and dbt_plugin import dbt."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import ParamSpec

import duckdb
from dbt.adapters.events.logging import AdapterLogger
from dbt.flags import get_flags
from dbt_common.invocation import get_invocation_id
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart import dbt_package, publish
from churnmart.errors import ChurnmartError
from churnmart.sql import literal
from churnmart.state import State, results_folder
from churnmart.study import Study
from churnmart.tables import input_files

P = ParamSpec("P")
LOGGER = AdapterLogger("churnmart")


def report(line: str) -> None:
    LOGGER.info("{}", line)


def project() -> Path:
    return Path(get_flags().PROJECT_DIR).resolve()


def entry_point(model: Callable[P, DuckDBPyRelation]) -> Callable[P, DuckDBPyRelation]:
    @wraps(model)
    def run(*args: P.args, **kwargs: P.kwargs) -> DuckDBPyRelation:
        try:
            return model(*args, **kwargs)
        except ChurnmartError as error:
            # dbt prints the traceback, and our own frames would only bury the message.
            raise error.with_traceback(None) from None

    return run


@entry_point
def read_inputs(session: DuckDBPyConnection, study_settings: DuckDBPyRelation) -> DuckDBPyRelation:
    dbt_package.check(project())
    return input_files.table(session, study_settings, project(), report)


@entry_point
def fit_studies(
    session: DuckDBPyConnection, study_list: DuckDBPyRelation, splits: DuckDBPyRelation, target: str
) -> DuckDBPyRelation:
    # pandas and scikit-learn take a second to import, which the SQL layer alone should not pay.
    from churnmart.tables import fits

    # A study on the user's own model does not wait for read_inputs.
    dbt_package.check(project())
    fits.create(session)
    state = State(results_folder(project(), target))
    for study in Study.all_in(study_list):
        fits.add_study(session, study, splits.sql_query(), state, report)
    return session.table("new_fits")


@entry_point
def score_studies(
    session: DuckDBPyConnection,
    study_list: DuckDBPyRelation,
    fits: DuckDBPyRelation,
    rows: DuckDBPyRelation,
) -> DuckDBPyRelation:
    from churnmart.tables import scores

    scores.create(session)
    for study in Study.all_in(study_list):
        scores.add_study(session, study, fits.sql_query(), rows.sql_query(), report)
    return scores.collect(session)


@entry_point
def read_history(session: DuckDBPyConnection, target: str) -> DuckDBPyRelation:
    return State(results_folder(project(), target)).history(session)


@entry_point
def pack_models(
    session: DuckDBPyConnection, scoring_inputs: DuckDBPyRelation, fits: DuckDBPyRelation
) -> DuckDBPyRelation:
    from churnmart.tables import scoring_models

    compiled = project() / (get_flags().TARGET_PATH or "target") / "compiled"
    return scoring_models.table(session, scoring_inputs, fits, compiled)


@entry_point
def publish_tables(
    session: DuckDBPyConnection,
    publication: DuckDBPyRelation,
    fits: DuckDBPyRelation,
    score_history: DuckDBPyRelation,
    target: str,
) -> DuckDBPyRelation:
    """Only `dbt build` runs the tests before this model, so only it publishes."""
    is_whole = publication.select("whole_build").limit(1).fetchall() == [(get_invocation_id(),)]
    is_build, folder = is_whole and get_flags().WHICH == "build", results_folder(project(), target)
    if is_build:
        with publish.draft(session, publication, folder) as path:
            # What users are about to see is in the history first.
            State(folder).save(session, fits, score_history, target)
        with duckdb.connect() as database:
            database.execute(f"attach {literal(path)} as churn (read_only); use churn")
            for line in publish.summary(database):
                report(line)
        report(f"The results are in {path}. Next: `churnmart report`, or `churnmart export`.")
    else:
        report(
            "Nothing was published: only a `dbt build` that runs all of churnmart's models and "
            "their tests does that, as `dbt build --select +published` does."
        )
    return publication.select(f"table_name, {is_build} as is_published")
