"""What it takes to clean a new row as the build cleans a customer table."""

import duckdb
import pandas as pd
from duckdb import DuckDBPyConnection

from churnmart.common.sql import identifier, literal
from churnmart.dbt.lineage import Built, Replay
from churnmart.errors import ChurnmartError
from churnmart.storage.recipe import INPUT, Cleaner, Recipe
from churnmart.tasks.study import feature_columns

CHECKED_ROWS, CHECKED_CELLS = 12, 3000


def make(session: DuckDBPyConnection, models: list[Built], roles: dict[str, str]) -> Recipe:
    """The models from the raw table to the features, as dbt compiled them, in one query."""
    staging = next(model for model in models if model.source)
    if not (staging.raw_relation and (key := staging.field("customer_id"))):
        raise ChurnmartError(f"{staging.name} does not read its id with churnmart's macros")
    raw, features = staging.raw_relation, models[-1].relation
    used = _after(raw, models)

    # A new row need not bring the label or a leak, unless the analyst's SQL makes use of it.
    mentioned = {None, "customer_value", *roles}.union(*(model.columns_read for model in used))
    needed = [
        field
        for field in staging.fields
        if field["kind"] not in ("id", "label", "lapsed", "ignored")
        and (field["name"] in mentioned or field["blank"] == "drop")
    ]
    # Each field is read once, for the staging model and for the faults.
    # A new row cannot tell who has lapsed, since that takes the whole table's last day.
    values = "".join(
        f", {'null::boolean' if field['kind'] == 'lapsed' else field['value']} as {field['key']}"
        for field in staging.fields
    )
    replay = Replay()
    replay.add(raw, f"select *, row_number() over () as row_place {values} from {INPUT} as raw")
    for model in used:
        if model.sql is None:
            raise ChurnmartError(f"its features also read {model.relation}")
        _require_row_wise(session, model)
        replay.add(model.relation, model.own_sql)
    faults = " ".join(
        f"when {field['key']} is null and ({field['blank'] == 'drop'} or not {field['is_blank']}) "
        f"then json_array(row_place, {literal(field['header'])}, raw.{identifier(field['header'])})::varchar"
        for field in needed
    )
    has_value = "customer_value" in session.sql(f"from {features}").columns
    sql = replay.query(f"""
        select
            fault, features.customer_id, features.churned,
            cast({"features.customer_value" if has_value else "null"} as double) as customer_value,
            {feature_columns(roles)}
        from (
            select first(fault) filter (fault is not null) as fault
            from (select case when false then '' {faults} end as fault from {replay.names[raw]} as raw)
        )
        left join {replay.names[features]} as features on true
    """)
    source = session.sql(f"from {raw}")
    label = (staging.field("churned") or {}).get("header")
    # A column that plain SQL in the staging model reads keeps its type.
    plain = set(staging.columns_read) - {(name or "").lower() for name in (key["header"], label)}
    types = {
        name: str(kind)
        for name, kind in zip(source.columns, source.types, strict=True)
        if name.lower() in plain
    }
    required = list(dict.fromkeys([*(field["header"] for field in needed), *types]))
    numbers = [field["header"] for field in needed if field["kind"] == "number"]
    recipe = Recipe(sql, source.columns, key["header"], required, numbers, label, types)
    _check(session, raw, features, roles, recipe, key["value"])
    return recipe


def _after(raw: str, models: list[Built]) -> list[Built]:
    """Those that the features read, other than through the raw table."""
    wanted = {models[-1].relation}
    for model in reversed(models):
        if model.relation in wanted - {raw}:
            wanted.update(model.parents)
    return [model for model in models if model.relation in wanted - {raw}]


def _require_row_wise(session: DuckDBPyConnection, model: Built) -> None:
    """A window or an aggregate would be taken over the new rows, not over the study's."""
    query = "from duckdb_functions() where function_type = 'aggregate' and list_contains(?, function_name)"
    if "WINDOW" in model.reach or session.execute(query, [model.functions]).fetchall():
        raise ChurnmartError(f"{model.name}.sql depends on more than the customer's own row")


def _check(
    session: DuckDBPyConnection,
    raw: str,
    features: str,
    roles: dict[str, str],
    recipe: Recipe,
    id_sql: str,
) -> None:
    """Some of the study's own rows, cleaned alone, must come out as the build made them."""
    required = ", ".join(f"raw.{identifier(name)}::varchar" for name in recipe.required)
    sample = session.sql(f"""
        select {feature_columns(roles)} keyed.cells
        from (
            select {id_sql} as customer_id, [{required}] as cells
            from {raw} as raw limit {min(CHECKED_ROWS, 1 + CHECKED_CELLS // len(recipe.columns))}
        ) as keyed
        inner join {features} as features using (customer_id)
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
