"""What the dbt Python models call. Only this module and dbt_plugin import dbt."""

import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.events.logging import AdapterLogger
from dbt.adapters.factory import get_adapter_by_type
from dbt.config.profile import read_profile
from dbt.flags import get_flags
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import literal
from churnmart.dbt import input_files, package, point_in_time, words
from churnmart.dbt.lineage import Built
from churnmart.dbt.steps import Steps, undone
from churnmart.errors import ChurnmartError
from churnmart.storage import fit_tables, publish
from churnmart.storage.campaigns import Campaigns
from churnmart.storage.state import State, results_folder

LOGGER = AdapterLogger("churnmart")


def report(line: str) -> None:
    LOGGER.info("{}", line)


def config() -> Any:
    return get_adapter_by_type("duckdb").config


def project() -> Path:
    return package.project_folder(Path(get_flags().PROJECT_DIR))


def results() -> Path:
    profile = read_profile(get_flags().PROFILES_DIR).get(config().profile_name, {})
    return results_folder(project(), config().target_name, profile.get("outputs", {}))


def settings_of(studies: DuckDBPyRelation) -> dict[str, Any]:
    rows = studies.select("study, settings").order("study").fetchall()
    return {study: json.loads(text) for study, text in rows}


def state(studies: DuckDBPyRelation) -> State:
    found = settings_of(studies)
    renames = {s["renamed_from"]: study for study, s in found.items() if s["renamed_from"]}
    return State(results(), {old: new for old, new in renames.items() if old not in found})


def steps(session: DuckDBPyConnection) -> Steps:
    return Steps(session, config().target_name)


def entry_point[**P](model: Callable[P, DuckDBPyRelation]) -> Callable[P, DuckDBPyRelation]:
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
    package.check(project())
    # Were this command killed, `dbt retry` would find the last one's results, and nothing to do.
    Path(config().project_target_path, "run_results.json").unlink(missing_ok=True)
    return input_files.table(session, settings_of(study_settings), project(), report)


@entry_point
def find_future_leaks(
    session: DuckDBPyConnection,
    study_settings: DuckDBPyRelation,
    study_models: DuckDBPyRelation,
    study_rows: DuckDBPyRelation,
) -> DuckDBPyRelation:
    session.execute("create or replace temp table new_leaks (study varchar, feature varchar)")
    for study, settings in settings_of(study_settings).items():
        if models := Built.all_of(study, study_models.filter("is_dated")):
            rows = study_rows.filter(f"study = {literal(study)}").sql_query()
            for feature in point_in_time.leaks(session, settings | {"study": study}, models, rows):
                session.execute("insert into new_leaks values (?, ?)", [study, feature])
    return session.table("new_leaks")


@entry_point
def find_words(
    session: DuckDBPyConnection, study_settings: DuckDBPyRelation, *known: DuckDBPyRelation
) -> DuckDBPyRelation:
    return words.table(session, settings_of(study_settings), *known)


@entry_point
def fit_studies(
    session: DuckDBPyConnection,
    study_list: DuckDBPyRelation,
    splits: DuckDBPyRelation,
    uplift_splits: DuckDBPyRelation,
) -> DuckDBPyRelation:
    # pandas and scikit-learn take a second to import, which the SQL layer alone should not pay.
    from churnmart.tasks import churn, fits, uplift
    from churnmart.tasks.study import Study

    # A study on the user's own model does not wait for read_inputs.
    package.check(project())
    fit_tables.create(session)
    stored = state(study_list)
    for study in Study.all_in(study_list):
        fits.add_study(session, churn.CHURN, study, splits.sql_query(), stored, report)
        if uplift_splits.filter(f"study = {literal(study.name)}").limit(1).fetchall():
            rows, drawn = uplift_splits.sql_query(), Campaigns(stored).features_sql(study.name)
            fits.add_study(
                session,
                uplift.UPLIFT,
                uplift.before_the_offer(study, rows, drawn),
                rows,
                stored,
                report,
            )
    return fit_tables.finish(session, config().target_name)


@entry_point
def score_studies(
    session: DuckDBPyConnection,
    study_list: DuckDBPyRelation,
    fits: DuckDBPyRelation,
    rows: DuckDBPyRelation,
) -> DuckDBPyRelation:
    from churnmart.tasks import churn, scores, uplift
    from churnmart.tasks.study import Study

    # Uplift has folds of its own, and no contract bounds it.
    of_uplift = (
        "study, customer_id, as_of, 0 as outcome, uplift_fold as fold, -1 as lowest, 1 as highest"
    )
    for task, own in ((uplift.UPLIFT, of_uplift), (churn.CHURN, "* exclude (uplift_fold)")):
        scores.create(session, task, own_rows := rows.select(own).sql_query())
        for study in Study.all_in(study_list):
            scores.add_study(session, task, study, fits.sql_query(), own_rows, report)
        session.execute(
            f"create or replace temp table new_{task.name} as {scores.collect(session).sql_query()}"
        )
    return session.sql(
        "from new_churn left join (select study, customer_id, uplift from new_uplift) using (study, customer_id)"
    )


@entry_point
def read_campaigns(
    session: DuckDBPyConnection, study_settings: DuckDBPyRelation
) -> DuckDBPyRelation:
    return Campaigns(state(study_settings)).assignments(session)


@entry_point
def forecast_studies(
    session: DuckDBPyConnection,
    study_settings: DuckDBPyRelation,
    cutoffs: DuckDBPyRelation,
    rows: DuckDBPyRelation,
    spending: DuckDBPyRelation,
    scores: DuckDBPyRelation,
) -> DuckDBPyRelation:
    from churnmart.tasks import forecasts

    return forecasts.table(session, settings_of(study_settings), cutoffs, rows, spending, scores)


@entry_point
def read_forecasts(
    session: DuckDBPyConnection, study_settings: DuckDBPyRelation
) -> DuckDBPyRelation:
    return state(study_settings).forecasts(session)


@entry_point
def read_history(session: DuckDBPyConnection, study_settings: DuckDBPyRelation) -> DuckDBPyRelation:
    return state(study_settings).history(session)


@entry_point
def read_facts(session: DuckDBPyConnection, study_settings: DuckDBPyRelation) -> DuckDBPyRelation:
    return state(study_settings).facts(session)


@entry_point
def pack_models(
    session: DuckDBPyConnection,
    scoring_inputs: DuckDBPyRelation,
    study_models: DuckDBPyRelation,
    fits: DuckDBPyRelation,
) -> DuckDBPyRelation:
    from churnmart.dbt import scoring_models

    return scoring_models.table(session, scoring_inputs, study_models, fits)


@entry_point
def publish_tables(
    session: DuckDBPyConnection,
    publication: DuckDBPyRelation,
    study_settings: DuckDBPyRelation,
    fits: DuckDBPyRelation,
    score_history: DuckDBPyRelation,
    forecast_history: DuckDBPyRelation,
    campaign_outcomes: DuckDBPyRelation,
    export_facts: DuckDBPyRelation,
) -> DuckDBPyRelation:
    """Publishes or fails, so that the exit code says whether the results are fresh."""
    if missing := undone(steps(session).read(), get_flags().WHICH == "build"):
        more = f", and so on for {len(missing) - 3} more" if len(missing) > 3 else ""
        raise ChurnmartError(
            f"Nothing was published, since {', '.join(missing[:3])}{more}. `dbt build` runs all that "
            "it takes, and so do `dbt run --exclude published`, `dbt test` and `dbt run --select "
            "published`, in that order."
        )
    with publish.draft(session, publication, results()) as path:
        # What users are about to see is in the history first.
        target, stored = config().target_name, state(study_settings)
        trained = fit_tables.beside(session, fits, target)
        stored.save(session, trained, score_history, export_facts, target)
        stored.save_forecasts(session, forecast_history)
        Campaigns(stored).save_outcomes(session, campaign_outcomes)
    steps(session).mark_published()
    with duckdb.connect() as database:
        database.execute(f"attach {literal(path)} as churn (read_only); use churn")
        for line in publish.summary(database):
            report(line)
    chosen = "" if path.parent == project() else f" --database {path.relative_to(project())}"
    report(
        f"The results are in {path}. Next: `churnmart report{chosen}`, or `churnmart export{chosen}`."
    )
    return publication.select("table_name")
