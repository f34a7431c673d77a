"""What a spreadsheet leaves around the data."""

from duckdb import DuckDBPyRelation

from churnmart.common.sql import identifier, literal
from churnmart.sources.header import UNNAMED


def is_data_row(names: list[str]) -> str:
    """SQL that is false for an empty row and a repeated header."""
    is_header = [f"trim({identifier(name)}) = {literal(name)}" for name in names[:3]]
    is_empty = [f"coalesce(trim({identifier(name)}), '') = ''" for name in names]
    is_layout = f"{' and '.join(is_empty)} or {' and '.join(is_header)}"
    # Trimming every row would take a fifth as long as parsing it.
    first = identifier(names[0])
    is_plain = f"{first} between '!' and '~' and not starts_with({first}, {literal(names[0])})"
    return f"case when {is_plain} then true when {is_layout} then false else true end"


def used_columns(rows: DuckDBPyRelation) -> list[str]:
    """The columns that have a name or a value."""
    return [
        name
        for place, name in enumerate(rows.columns, 1)
        if name != UNNAMED.format(place)
        or rows.filter(f"trim({identifier(name)}::varchar) != ''").limit(1).fetchall()
    ]
