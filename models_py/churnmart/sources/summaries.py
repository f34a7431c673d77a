"""Rows that speak of a table and are not of it: totals, and descriptions under the header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose

from duckdb import DuckDBPyRelation

from churnmart.common.sql import identifier, literal

WORDS = (
    "totals?|totale?s?|totaal|totalt|totaux|sums?|summe|summa|suma|somme|soma|summary|overall|"
    "gesamt[a-z]*|insgesamt|ergebnis|razem|celkem|toplam|yhteensä|i alt|итого|всего|合計|合计|総計|总计|합계|"
    "averages?|avg|mean|median|count|mittelwert|durchschnitt|moyenne|promedio|all"
)
NOUNS = "all|customers|accounts|users|rows|records|général|general|geral|generale|result"
# `Grand total`, `Basic subtotal` and `TOTAL (2000 customers)`, but not the customer Total Energies.
TOTAL = (
    rf"[-=*# ]*(.* (sub-?)?totals?|(grand|sub|zwischen)?[- ]?({WORDS})( ({NOUNS}))*)"
    r"( ?[:(=].*| [0-9].*| (for|of) .*|[-.* ]*)"
)
TOP_ROWS, BOTTOM_ROWS, SAMPLE_ROWS, MAX_SUBTOTALS = 2, 5, 200, 10_000
NO_VALUE = {"", "-", "--", "na", "n/a", "nan", "null"}
ROW = "(row)"


def names_a_total(cell: str) -> bool:
    return re.fullmatch(TOTAL, cell.strip().lower()) is not None


@dataclass(frozen=True)
class Usual:
    """What a column holds in a sample of ordinary rows."""

    name: str
    values: set[str]
    is_figures: bool
    is_category: bool
    is_always_text: bool


def find(rows: DuckDBPyRelation) -> dict[int, str]:
    """Their numbers, each with its first words. `rows` has each one's number, from 0, in ROW."""
    names = [name for name in rows.columns if name != ROW]
    count = rows.count("*").fetchall()[0][0]

    def fetch(condition: str) -> dict[int, list[str]]:
        chosen = rows.filter(condition).select(", ".join(map(identifier, [ROW, *names])))
        return {
            number: ["" if (cell or "").strip().lower() in NO_VALUE else cell for cell in cells]
            for number, *cells in chosen.limit(MAX_SUBTOTALS).fetchall()
        }

    top = fetch(f'"{ROW}" < {TOP_ROWS + SAMPLE_ROWS}')
    body = [cells for number, cells in top.items() if TOP_ROWS <= number < count - 1]
    ordinary = [cells for cells in body if not names_a_total(_first(cells))]
    usual = [_usual(name, [cells[place] for cells in ordinary]) for place, name in enumerate(names)]
    edges = fetch(f'"{ROW}" < {TOP_ROWS}') | fetch(f'"{ROW}" >= {count - BOTTOM_ROWS}')
    named = fetch(f"regexp_full_match(lower({identifier(names[0])}), {literal(TOTAL)})")
    return {
        number: _first(cells)
        for number, cells in (edges | named).items()
        if (number < TOP_ROWS and _describes(cells, usual))
        or _is_total(cells, usual, rows.filter(f'"{ROW}" != {number}') if number in edges else None)
    }


def _first(cells: Sequence[str]) -> str:
    return next(filter(None, cells), "")


def _is_figure(cell: str) -> bool:
    """A number or a date: it has at least as many digits as letters."""
    return 0 < sum(map(str.isdigit, cell)) >= sum(map(str.isalpha, cell))


def _usual(name: str, cells: list[str]) -> Usual:
    filled = list(filter(None, cells))
    is_figures = sum(map(_is_figure, filled)) > 0.9 * len(filled)
    is_category = len(set(filled)) <= len(filled) / 5 > 0
    is_always_text = not is_figures and len(filled) >= 0.9 * len(cells)
    return Usual(name, set(filled), is_figures, is_category, is_always_text)


def _describes(cells: list[str], usual: list[Usual]) -> bool:
    """Words under every column of figures, and an unheard-of value under every category."""
    is_alien = [
        cell not in column.values and not _is_figure(cell)
        for cell, column in zip(cells, usual, strict=True)
        if cell and (column.is_figures or column.is_category)
    ]
    # A row of units has nothing else, and may have only dashes.
    return all(is_alien) and len(is_alien) >= min(2, sum(map(bool, cells)))


def _is_total(cells: list[str], usual: list[Usual], others: DuckDBPyRelation | None) -> bool:
    """Figures after a caption. It takes two of three signs: the caption's words, blanks where
    other rows have text, and a figure that is its column's sum, which `others` can tell."""
    filled = [(cell, column) for cell, column in zip(cells, usual, strict=True) if cell]
    caption = _first(cells)
    if any(not _is_figure(cell) and cell in column.values for cell, column in filled[1:]):
        return False
    has_gaps = any(
        not cell and (column.is_always_text or names_a_total(caption))
        for cell, column in zip(cells, usual, strict=True)
    )
    if names_a_total(caption) and has_gaps:
        return True
    is_odd = has_gaps or any(map(names_a_total, caption.split()))
    return (
        is_odd
        and others is not None
        and any(_is_sum(cell, column.name, others) for cell, column in filled if column.is_figures)
    )


def _is_sum(cell: str, name: str, others: DuckDBPyRelation) -> bool:
    for mark in ".,":
        number = (
            f"try_cast(replace(regexp_replace({{}}, '[^-0-9{mark}]', '', 'g'), ',', '.') as double)"
        )
        own, column = number.format(literal(cell)), number.format(identifier(name))
        sizes = f"any_value({own}), sum({column}), max(abs({column}))"
        ((value, total, largest),) = others.aggregate(sizes).fetchall()
        # In a column of zeros and a single 1, another 1 is no sum.
        if value and total and abs(total) > 3 * largest and isclose(value, total, abs_tol=0.5):
            return True
    return False
