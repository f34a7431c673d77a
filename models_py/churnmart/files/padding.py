"""What a spreadsheet leaves around the data."""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.files.header import UNNAMED
from churnmart.sql import identifier, literal

TOTAL_WORDS = ("total", "totals", "total:", "grand total", "sum", "summe", "gesamt")


def drop_layout_rows(session: DuckDBPyConnection, table: str) -> None:
    """Deletes empty rows, repeated headers, and a row of totals at the end."""
    names = session.table(table).columns
    is_blank = [f"coalesce(trim({identifier(name)}), '') = ''" for name in names]
    is_header = [f"trim({identifier(name)}) = {literal(name)}" for name in names[:3]]
    session.execute(f"""
        delete from {table} where {" and ".join(is_blank)} or {" and ".join(is_header)};
        delete from {table}
        where rowid = (select max(rowid) from {table})
            and lower(trim({identifier(names[0])})) in {TOTAL_WORDS} and ({" or ".join(is_blank)})
    """)


def without_padding(table: DuckDBPyRelation) -> DuckDBPyRelation:
    """Leaves out the columns that have neither a name nor a value."""
    kept = [
        identifier(name)
        for place, name in enumerate(table.columns, 1)
        if name != UNNAMED.format(place)
        or table.filter(f"trim({identifier(name)}) != ''").limit(1).fetchall()
    ]
    return table.select(", ".join(kept))
