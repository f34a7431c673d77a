"""What an earlier format version stored, as today's code reads it. The files stay as they are."""

import json
from collections.abc import Callable
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from duckdb import DuckDBPyRelation

# Version 1 took 17.0 and 17 for two customers.
WHOLE_ID = r"regexp_replace({}, '^(-?\d+)[.,]0+$', '\1')"


def history(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    mended = f"if(format_version = 1, {WHOLE_ID.format('customer_id')}, customer_id)"
    return rows.select(f"* replace ({mended} as customer_id)")


def fits(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    if "task" in rows.columns:
        return rows
    nested = "predictions, metrics, coefficients, importances, profile"
    return rows.select(f"'churn' as task, * exclude ({nested})")


def parts(fits: DuckDBPyRelation) -> dict[str, DuckDBPyRelation]:
    """The tables that version 1 nested in its fits. Later versions nest none."""
    if "task" in fits.columns:
        return {}

    def unnested(column: str, more: str = "") -> DuckDBPyRelation:
        key = f"'churn' as task, study, model_id, format_version, {more}"
        return fits.select(f"{key} unnest({column}, max_depth := 2)")

    return {
        "predictions": unnested("predictions", "model, fold,").select(f"""
            * exclude (churned, churn_probability, customer_value)
            replace ({WHOLE_ID.format("customer_id")} as customer_id),
            churned::double as actual, churn_probability as prediction
        """),
        "metrics": unnested("metrics", "model, fold,"),
        "coefficients": unnested("coefficients", "model, fold,"),
        "importances": unnested("importances"),
        # Its profile has no cutoffs, so all of its rows stand for the last one.
        "profiles": unnested("profile").select("*, labelled_rows as last_rows, 0 as earlier_rows"),
    }


def model(stored: bytes, read: Callable[[bytes], Any]) -> Any:
    """The data in a stored model. `read` opens a skops archive, and vets the types in it."""
    with ZipFile(BytesIO(stored)) as old, ZipFile(rewritten := BytesIO(), "w") as new:
        if b'"__module__": "churnmart.ml.model"' not in (schema := old.read("schema.json")):
            return read(stored)
        new.writestr("schema.json", json.dumps(json.loads(schema, object_hook=_without_class_path)))
        for name in set(old.namelist()) - {"schema.json"}:
            new.writestr(name, old.read(name))
    _, found = read(rewritten.getvalue())
    steps, roles = dict(found["pipeline"].steps), found["roles"]
    _, first = found["pipeline"].steps[0][1]
    first.update(feature_names_in_=list(roles), n_features_in_=len(roles))
    facts = {"roles": roles, "mean_target": found["base_rate"], "typical": found["typical"]}
    return {"format_version": 1, "steps": steps, "facts": facts}


def _without_class_path(node: dict[str, Any]) -> dict[str, Any]:
    """Version 1 named our classes in skops's schema. Each becomes a pair of kind and attributes."""
    if not str(node.get("__module__")).startswith("churnmart.ml."):
        return node
    kind = node["__class__"].replace("BoostedTrees", "boosted_trees").lower()
    attributes = node["content"]
    if kind == "forest":
        text = attributes["content"]["booster"]["content"]["content"]["_handle"]
        attributes["content"] = {"text": text}
    name = {"__module__": "builtins", "__class__": "str", "__loader__": "JsonNode"}
    pair = {"__module__": "builtins", "__class__": "tuple", "__loader__": "TupleNode"}
    return node | pair | {"content": [name | {"content": json.dumps(kind)}, attributes]}


def facts(history: DuckDBPyRelation) -> str:
    """Version 1 kept no facts of an export. Each study's last scoring tells some."""
    return f"""
        select
            study, data_origin, count(*) as customers, count(risk_rank) as active_customers,
            count(churned) as labelled_rows, count(*) filter (churned) as churned_rows, max(as_of) as as_of,
            'unjudged' as model
        from (from ({history.sql_query()}) qualify scored_at = max(scored_at) over (partition by study))
        group by study, data_origin
    """
