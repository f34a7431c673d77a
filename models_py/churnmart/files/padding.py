"""What a spreadsheet leaves around the data."""

from duckdb import DuckDBPyRelation

from churnmart.files.header import UNNAMED
from churnmart.sql import identifier, literal

TOTAL_WORDS = ["total", "totals", "total:", "grand total", "sum", "summe", "gesamt"]


def without_layout_rows(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """Leaves out empty rows and repeated headers."""
    is_header = [f"trim({identifier(name)}) = {literal(name)}" for name in rows.columns[:3]]
    is_layout = f"{' and '.join(_blanks(rows))} or {' and '.join(is_header)}"
    # Trimming every row would take a fifth as long as parsing it.
    first = identifier(rows.columns[0])
    is_plain = (
        f"{first} between '!' and '~' and not starts_with({first}, {literal(rows.columns[0])})"
    )
    return rows.filter(f"case when {is_plain} then true when {is_layout} then false else true end")


def count_totals(rows: DuckDBPyRelation) -> int:
    return int(rows.filter(_is_total(rows)).count("*").fetchall()[0][0])


def without_last_total(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """Only at the end is it a row of totals: a customer or a plan may be called Total too."""
    count = rows.count("*").fetchall()[0][0]
    return rows.limit(count - count_totals(rows.limit(1, offset=count - 1)))


def used_columns(rows: DuckDBPyRelation) -> list[str]:
    """The columns that have a name or a value."""
    return [
        name
        for place, name in enumerate(rows.columns, 1)
        if name != UNNAMED.format(place)
        or rows.filter(f"trim({identifier(name)}) != ''").limit(1).fetchall()
    ]


def _blanks(rows: DuckDBPyRelation) -> list[str]:
    return [f"coalesce(trim({identifier(name)}), '') = ''" for name in rows.columns]


def _is_total(rows: DuckDBPyRelation) -> str:
    is_named_so = f"list_contains({TOTAL_WORDS}, lower(trim({identifier(rows.columns[0])})))"
    return f"{is_named_so} and ({' or '.join(_blanks(rows))})"
