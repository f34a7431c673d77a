"""The `scoring_models` table: all that live scoring needs, one row per study with a model."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import identifier, literal
from churnmart.dbt.steps import Steps
from churnmart.errors import ChurnmartError
from churnmart.storage.recipe import INPUT, Cleaner, Recipe
from churnmart.storage.state import FORMAT_VERSION
from churnmart.tasks.study import REFIT_FOLD, feature_columns

CHECKED_ROWS = 12
ROW_IDS = "cast(row_number() over () as varchar)"


def table(
    session: DuckDBPyConnection, inputs: DuckDBPyRelation, fits: DuckDBPyRelation, built: Steps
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
    for study, chain, roles in session.sql(refits).select("study, chain, roles").fetchall():
        if chain := json.loads(chain):
            try:
                recipe = _recipe(session, chain, json.loads(roles), built)
                _check(session, chain, json.loads(roles), recipe)
                found = [json.dumps(asdict(recipe)), None]
            except (ChurnmartError, duckdb.Error, OSError) as error:
                found = [None, str(error)]
            session.execute("insert into recipes values (?, ?, ?)", [study, *found])
    return session.sql(f"""
        select
            study, {FORMAT_VERSION} as format_version, champion as model, model_id, threshold, reasons,
            to_json(id_names)::varchar as id_names, recipe, problem, to_base64(stored_model) as stored_model,
            min_value_at_risk, typical_value
        from ({refits}) left join recipes using (study)
        order by study
    """)


def _recipe(
    session: DuckDBPyConnection, chain: dict[str, Any], roles: dict[str, str], built: Steps
) -> Recipe:
    """The models from the raw table to the features, as dbt compiled them, in one query."""
    names = {chain["raw"]: INPUT}
    steps: list[str] = []
    for model in (model for model in chain["models"] if model["relation"] != chain["raw"]):
        if not model["is_sql"]:
            raise ChurnmartError(f"its features also read {model['relation']}")
        sql = built.sql(model["node"], model["path"])
        _require_row_wise(session, sql, model["path"])
        for relation, name in names.items():
            sql = sql.replace(relation, name)
        names[model["relation"]] = f"step_{len(steps)}"
        steps.append(f"step_{len(steps)} as materialized (\n{sql}\n)")

    described = ", ".join(
        f"{identifier(name)}.header, {identifier(name)}.kind" for name in chain["faults"]
    )
    (values,) = session.sql(f"select {described} from {chain['fields']} limit 1").fetchall()
    headers, kinds = (dict(zip(chain["faults"], values[start::2], strict=True)) for start in (0, 1))
    needed = [name for name in headers if kinds[name] != "id" and _is_needed(name, chain, roles)]
    faults = " ".join(
        f"when {chain['faults'][name]['test']} then json_array(customer_id.value::integer, "
        f"{literal(headers[name])}, {identifier(name)}.cell)::varchar"
        for name in needed
    )
    has_value = "customer_value" in session.sql(f"from {chain['models'][-1]['relation']}").columns
    sql = f"""
        with {", ".join(steps)}
        select
            fault, features.customer_id, features.churned,
            cast({"features.customer_value" if has_value else "null"} as double) as customer_value,
            {feature_columns(roles)}
        from (
            select first(fault) filter (fault is not null) as fault
            from (select case when false then '' {faults} end as fault from {names[chain["fields"]]})
        )
        left join step_{len(steps) - 1} as features on true
    """
    columns = session.sql(f"from {chain['raw']}").columns
    # Plain SQL in the staging model may read a column that has no field.
    code = "\n".join(
        model["code"] for model in chain["models"] if model["relation"] == chain["fields"]
    )
    plain = [
        name for name in columns if re.search(rf'raw\."?{re.escape(name)}\b', code, re.IGNORECASE)
    ]
    required = list(dict.fromkeys([headers[name] for name in needed] + plain))
    numbers = [headers[name] for name in needed if kinds[name] == "number"]
    return Recipe(
        sql, columns, headers.get("customer_id"), required, numbers, headers.get("churned")
    )


def _require_row_wise(session: DuckDBPyConnection, sql: str, path: str) -> None:
    """A window or an aggregate would be taken over the new rows, not over the study's."""
    query = """
        select count(*)
        from json_tree(json_serialize_sql(?))
        where key = 'function_name' and value ->> '$' in (
            select function_name from duckdb_functions() where function_type in ('aggregate', 'window')
        )
    """
    if session.execute(query, [sql.replace(ROW_IDS, "''")]).fetchall()[0][0]:
        raise ChurnmartError(f"{Path(path).name} depends on more than the customer's own row")


def _is_needed(name: str, chain: dict[str, Any], roles: dict[str, str]) -> bool:
    """A new row need not bring the label or a leak, unless the analyst's SQL makes use of it."""
    code = "\n".join(model["code"] or "" for model in chain["models"] if model["is_sql"])
    code = re.sub(r"--.*|\{\{.*\}\} as \w+,?$", "", code, flags=re.MULTILINE)
    is_mentioned = re.search(rf"\b{re.escape(name)}\b", code, re.IGNORECASE) is not None
    return (
        name in roles or chain["faults"][name]["drops_row"] or (is_mentioned and name != "churned")
    )


def _check(
    session: DuckDBPyConnection, chain: dict[str, Any], roles: dict[str, str], recipe: Recipe
) -> None:
    """Some of the study's own rows, cleaned alone, must come out as the build made them."""
    required = ", ".join(f"raw.{identifier(name)}" for name in recipe.required)
    key = f"trim(raw.{identifier(recipe.id_column)})" if recipe.id_column else ROW_IDS
    sample = session.sql(f"""
        select {feature_columns(roles)} keyed.cells
        from (
            select {key} as customer_id, [{required}] as cells
            from {chain["raw"]} as raw limit {CHECKED_ROWS}
        ) as keyed
        inner join {chain["models"][-1]["relation"]} as features using (customer_id)
        order by customer_id
    """)
    cleaner, built = Cleaner(recipe), sample.select("* exclude (cells)").df()
    for position, (cells,) in enumerate(sample.select("cells").fetchall()):
        try:
            alone = cleaner.clean(
                {name: [cell] for name, cell in zip(recipe.required, cells, strict=True)}, 1
            )
        except ChurnmartError as error:
            if isinstance(error.__cause__, duckdb.Error):
                raise ChurnmartError("its SQL fails on a row without the id or the label") from None
            # The build tolerates a few unreadable values; live scoring does not.
            continue
        for name, ours, theirs in zip(
            roles, alone[built.columns].iloc[0], built.iloc[position], strict=True
        ):
            if pd.isna(ours) != pd.isna(theirs) or (not pd.isna(ours) and ours != theirs):
                raise ChurnmartError(
                    f"the feature {name} depends on the id, the label or other rows"
                )
