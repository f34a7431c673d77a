"""What a spreadsheet leaves around the data."""

from duckdb import DuckDBPyRelation

from churnmart.common.sql import identifier, literal
from churnmart.sources.header import UNNAMED


def without_layout_rows(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """Leaves out empty rows and repeated headers."""
    is_header = [f"trim({identifier(name)}) = {literal(name)}" for name in rows.columns[:3]]
    is_empty = [f"coalesce(trim({identifier(name)}), '') = ''" for name in rows.columns]
    is_layout = f"{' and '.join(is_empty)} or {' and '.join(is_header)}"
    # Trimming every row would take a fifth as long as parsing it.
    first = identifier(rows.columns[0])
    is_plain = (
        f"{first} between '!' and '~' and not starts_with({first}, {literal(rows.columns[0])})"
    )
    return rows.filter(f"case when {is_plain} then true when {is_layout} then false else true end")


def used_columns(rows: DuckDBPyRelation) -> list[str]:
    """The columns that have a name or a value."""
    return [
        name
        for place, name in enumerate(rows.columns, 1)
        if name != UNNAMED.format(place)
        or rows.filter(f"trim({identifier(name)}::varchar) != ''").limit(1).fetchall()
    ]
