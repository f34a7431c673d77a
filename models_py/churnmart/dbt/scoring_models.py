"""The `scoring_models` table: all that live scoring needs, one row per study with a model."""

import json
from dataclasses import asdict

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.dbt import recipes
from churnmart.dbt.lineage import Built
from churnmart.errors import ChurnmartError
from churnmart.storage.state import FORMAT_VERSION
from churnmart.tasks.study import REFIT_FOLD


def table(
    session: DuckDBPyConnection,
    inputs: DuckDBPyRelation,
    study_models: DuckDBPyRelation,
    fits: DuckDBPyRelation,
) -> DuckDBPyRelation:
    session.execute(
        "create or replace temp table recipes (study varchar, recipe varchar, problem varchar)"
    )
    refits = f"""
        select * from ({inputs.sql_query()})
        inner join (
            select study, roles, stored_model from ({fits.sql_query()})
            where task = 'churn' and is_champion and fold = {REFIT_FOLD}
        ) using (study)
    """
    for study, roles in (
        session.sql(refits).filter("not is_looked_up").select("study, roles").fetchall()
    ):
        try:
            recipe = recipes.make(session, Built.all_of(study, study_models), json.loads(roles))
            found = [json.dumps(asdict(recipe)), None]
        except (ChurnmartError, duckdb.Error) as error:
            found = [None, str(error)]
        session.execute("insert into recipes values (?, ?, ?)", [study, *found])
    return session.sql(f"""
        select
            study, {FORMAT_VERSION} as format_version, champion as model, model_id, threshold, reasons,
            to_json(id_names)::varchar as id_names, recipe, problem, to_base64(stored_model) as stored_model,
            min_value_at_risk, typical_value, words
        from ({refits}) left join recipes using (study)
        order by study
    """)
