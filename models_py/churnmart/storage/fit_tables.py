"""The flat tables that training fills: `fits`, and its parts.

A dbt model returns one table, so the parts lie beside it in the warehouse. A failed run may leave
them newer than `fits`: whoever reads a part keeps the rows whose key is in `fits`.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import identifier

KEY = "task varchar, study varchar, model_id varchar"
FITS = """
    model varchar, fold integer, classifier varchar, is_champion boolean, is_stale boolean, fit_seconds double,
    problem varchar, duplicate_share double, roles varchar, stored_model blob
"""
PARTS = {
    "predictions": """
        model varchar, fold integer, split varchar, customer_id varchar, as_of date,
        actual double, prediction double
    """,
    "metrics": "model varchar, fold integer, split varchar, metric varchar, value double",
    "coefficients": """
        model varchar, fold integer, term varchar, feature varchar, category varchar,
        other_feature varchar, other_category varchar, coefficient double
    """,
    "importances": "feature varchar, model_importance double, twin varchar",
    "profiles": """
        feature varchar, segment varchar, lowest double, labelled_rows bigint, last_rows bigint, earlier_rows bigint
    """,
}
Tables = dict[str, DuckDBPyRelation]


def create(session: DuckDBPyConnection) -> None:
    for name, columns in {"fits": FITS, **PARTS}.items():
        session.execute(f"create or replace temp table new_{name} ({KEY}, {columns})")


def add(session: DuckDBPyConnection, tables: Tables) -> None:
    for name, rows in tables.items():
        session.execute(f"insert into new_{name} by name {rows.sql_query()}")


def finish(session: DuckDBPyConnection, target: str) -> DuckDBPyRelation:
    """Puts the new parts into the warehouse, and gives the new `fits`."""
    session.execute("create schema if not exists churnmart_fits")
    for name in PARTS:
        session.execute(f"create or replace table {_place(target, name)} as from new_{name}")
    return session.table("new_fits")


def beside(session: DuckDBPyConnection, fits: DuckDBPyRelation, target: str) -> Tables:
    """`fits` with its parts."""
    own = f"semi join ({fits.sql_query()}) using (task, study, model_id)"
    return {"fits": fits} | {
        name: session.sql(f"from {_place(target, name)} {own}") for name in PARTS
    }


def _place(target: str, part: str) -> str:
    return f"churnmart_fits.{identifier(f'{target}_{part}')}"
